import { Command } from "commander";
import { startWorker } from "@/lib/jobs/worker";
import { getConfig } from "@/lib/runtime/config";
import { openDatabase } from "@/lib/runtime/open-database";
import { untilStopped } from "./signals";
import { using } from "./with-database";

function work(): Promise<void> {
  const config = getConfig();
  return using(openDatabase(config), async (connection) => {
    const stopped = untilStopped();
    const stopWorker = await startWorker(connection, config);
    console.error("Grading in the background. Ctrl-C stops.");
    await stopped;
    await stopWorker();
  });
}

export const workerCommand = new Command("worker")
  .description("migrate, then grade without serving")
  .action(work);
