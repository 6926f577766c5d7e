import PgBoss from "pg-boss";
import type { DatabaseAddress } from "@/db/client";
import { logFault } from "@/lib/runtime/log";
import { type BossPool, openBossPool } from "./boss-pool";

interface RunningBoss {
  boss: PgBoss;
  /** Waits for the jobs and the queries under way. */
  stop(): Promise<void>;
}

/** Each queue is a table, which pg-boss makes under no lock: two processes at once deadlock. */
function createQueues(pool: BossPool, names: readonly string[]): Promise<void> {
  return pool.exclusively(async (tx) => {
    const creator = new PgBoss({ db: tx });
    for (const name of names) {
      // "short" keeps at most one job waiting for each key.
      await creator.createQueue(name, { name, policy: "short", retryLimit: 0 });
    }
  });
}

export async function startBoss(
  address: DatabaseAddress,
  queueNames: readonly string[],
): Promise<RunningBoss> {
  const pool = openBossPool(address);
  // A job only says "look at this project", so a finished one is of no interest.
  const retention = { archiveCompletedAfterSeconds: 600, deleteAfterHours: 1 };
  const boss = new PgBoss({ db: pool, schedule: false, ...retention });
  boss.on("error", (error) => logFault(error, "The job queue failed"));
  // It does not await marking a job as done, which would end the process when the database is away.
  process.on("unhandledRejection", (error) => logFault(error, "A background step failed"));
  await boss.start();
  await createQueues(pool, queueNames);

  return {
    boss,
    async stop() {
      await boss.stop({ graceful: true, wait: true });
      await pool.close();
    },
  };
}
