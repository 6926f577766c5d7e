import PgBoss from "pg-boss";
import type { DatabaseAddress } from "@/db/client";
import { logFault } from "@/lib/runtime/log";
import { type BossPool, openBossPool } from "./boss-pool";

interface RunningBoss {
  boss: PgBoss;
  /** Waits for the jobs and the queries under way. */
  stop(): Promise<void>;
}

/**
 * The queue has a schema of its own, unless the role may not make one. Then it shares ours.
 * PostgreSQL refuses such a role even the making of a schema that is already there.
 */
async function placeQueue(pool: BossPool): Promise<{ db: PgBoss.Db; schema: string }> {
  const { rows } = await pool.executeSql(
    `select has_database_privilege(current_database(), 'create') as "mayCreate",
      case when has_schema_privilege(to_regnamespace('pgboss'), 'create') then 'pgboss'
        else current_schema() end as schema`,
    [],
  );
  const [{ mayCreate, schema }] = rows;
  if (mayCreate) return { db: pool, schema: "pgboss" };
  const making = `CREATE SCHEMA IF NOT EXISTS ${schema}`;
  return {
    db: { executeSql: (text, values) => pool.executeSql(text.replace(making, ""), values) },
    schema,
  };
}

/** Each queue is a table, which pg-boss makes under no lock: two processes at once deadlock. */
function createQueues(pool: BossPool, schema: string, names: readonly string[]): Promise<void> {
  return pool.exclusively(async (tx) => {
    const creator = new PgBoss({ db: tx, schema });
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
  const pool = await openBossPool(address);
  const { db, schema } = await placeQueue(pool);
  // A job only says "look at this project", so a finished one is of no interest.
  const retention = { archiveCompletedAfterSeconds: 600, deleteAfterHours: 1 };
  const boss = new PgBoss({ db, schema, schedule: false, ...retention });
  boss.on("error", (error) => logFault(error, "The job queue failed"));
  // It does not await marking a job as done, which would end the process when the database is away.
  process.on("unhandledRejection", (error) => logFault(error, "A background step failed"));
  await boss.start();
  await createQueues(pool, schema, queueNames);

  return {
    boss,
    async stop() {
      await boss.stop({ graceful: true, wait: true });
      await pool.close();
    },
  };
}
