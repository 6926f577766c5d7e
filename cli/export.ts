import { Command } from "commander";
import { catchUp } from "@/lib/pipeline/catch-up";
import { exportProject } from "@/lib/transfer/export-project";
import { printStream } from "./terminal";
import { existingProject, withDatabase } from "./with-database";

export const exportCommand = new Command("export")
  .description(
    "print a project's catalogues, calls, grades and labels as JSON Lines, which `import` reads",
  )
  .option("--project <name>", "the only project by default")
  .action(({ project }: { project?: string }) =>
    withDatabase(async (db) => {
      const { id } = await existingProject(db, project);
      await catchUp(db, id);
      await printStream(exportProject(db, id));
    }),
  );
