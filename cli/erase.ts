import { Command } from "commander";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import type { Receipt } from "@/lib/erasure/receipt";
import type { Subject } from "@/lib/erasure/subject";
import { printable } from "@/lib/util/text";
import { existingProject, withDatabase } from "./with-database";

function receiptAsText({ summary, tickets, mentions, copies }: Receipt): string {
  const outOfReach = [
    ...tickets.map(({ name, url }) => `A ticket quotes them: ${name} ${url ?? ""}`.trim()),
    ...(mentions.length > 0 ? [`Their name is still written in ${mentions.join(", ")}.`] : []),
    ...copies,
  ];
  return [
    `${summary}.`,
    "",
    "Out of reach:",
    ...outOfReach.map((line) => `- ${printable(line)}`),
  ].join("\n");
}

async function erase({ project, ...subject }: Subject & { project?: string }): Promise<void> {
  await withDatabase(async (db) => {
    const { id } = await existingProject(db, project);
    console.log(receiptAsText(await eraseSubject(db, id, subject)));
  });
}

export const eraseCommand = new Command("erase")
  .description("delete a customer's or a user's calls for good, with all that was made of them")
  .option("--project <name>", "the only project by default")
  .option("--customer <name>")
  .option("--user <name>", "of any customer, unless one is named")
  .action(erase);
