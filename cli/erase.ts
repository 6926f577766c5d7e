import { Command } from "commander";
import { audit } from "@/lib/access/audit";
import { describeErasure, eraseSubject, type Subject } from "@/lib/ingest/erase";
import { existingProject } from "./project";
import { withDatabase } from "./with-database";

async function erase({ project, ...subject }: Subject & { project?: string }): Promise<void> {
  await withDatabase(async (db) => {
    const { id } = await existingProject(db, project);
    const summary = describeErasure(subject, await eraseSubject(db, id, subject));
    await audit(db, { projectId: id, actor: null }, "erasure", summary);
    console.log(`${summary}.`);
  });
}

export const eraseCommand = new Command("erase")
  .description("delete a customer's or a user's calls for good, with all that was made of them")
  .option("--project <name>", "the only project by default")
  .option("--customer <name>")
  .option("--user <name>", "of any customer, unless one is named")
  .action(erase);
