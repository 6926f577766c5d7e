import { Command } from "commander";
import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { listProjects } from "@/lib/access/projects";
import { recountDays } from "@/lib/counts/recount-days";
import { finishErasures } from "@/lib/erasure/erase-calls";
import { followUp } from "@/lib/fixes/follow-up";
import { loadRemask, queueRemask } from "@/lib/ingest/remask/queue";
import { remask } from "@/lib/ingest/remask/remask";
import { catchUp } from "@/lib/pipeline/catch-up";
import { plural, printable } from "@/lib/util/text";
import { note } from "./terminal";
import { existingProject, withDatabase } from "./with-database";

async function remaskProject(db: Database, project: Project): Promise<void> {
  await queueRemask(db, project.id, { rewrites: true });
  await remask(db, project.id);
  const changed = (await loadRemask(db, project.id))?.changedCalls ?? 0;
  // No worker may be running, and search terms, patterns and counts hold words of the calls.
  await catchUp(db, project.id);
  await followUp(db, project.id);
  await recountDays(db, project);
  console.log(`${printable(project.name)}: masked more in ${plural(changed, "call")}.`);
}

export const remaskCommand = new Command("remask")
  .description("apply today's masks and never-stored fields to what is already stored, for good")
  .option("--project <name>", "every project by default")
  .action(({ project: name }: { project?: string }) =>
    withDatabase(async (db) => {
      const projects = name ? [await existingProject(db, name)] : await listProjects(db);
      if (projects.length === 0) note("There is no project yet, so nothing is stored.");
      for (const project of projects) await remaskProject(db, project);
      await finishErasures(db);
    }),
  );
