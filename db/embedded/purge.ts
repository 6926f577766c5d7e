import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";

export async function isEmbedded(db: Database): Promise<boolean> {
  const [row] = await db.execute<{ version: string }>(sql`select version()`);
  return row?.version.includes("emscripten") ?? false;
}

/** A plain vacuum leaves a dead row's bytes in its page, and its words in the indexes. */
async function rewriteTables(db: Database): Promise<void> {
  const tables = await db.execute<{ name: string }>(
    sql`select relname as name from pg_stat_user_tables where schemaname = current_schema()`,
  );
  // One at a time, so that other work gets its turn, and only one is on the disk twice.
  for (const { name } of tables) await db.execute(sql`vacuum full ${sql.identifier(name)}`);
}

/** They hold sample values. `analyze` alone keeps those of a table that is now empty. */
async function renewStatistics(db: Database): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.execute(sql`delete from pg_statistic`);
    await tx.execute(sql`analyze`);
  });
  await db.execute(sql`vacuum full pg_statistic`);
}

/** Moves the log past every segment that exists now, since a checkpoint removes those behind it. */
async function dropLog(db: Database): Promise<void> {
  const listSegments = async () => {
    const rows = await db.execute<{ name: string }>(sql`select name from pg_ls_waldir()`);
    return rows.map(({ name }) => name).filter((name) => /^[0-9A-F]{24}$/.test(name));
  };
  const old = new Set(await listSegments());
  do {
    await db.execute(sql`select pg_switch_wal()`);
    await db.execute(sql`checkpoint`);
  } while ((await listSegments()).some((name) => old.has(name)));
}

/** Leaves nothing in the embedded database's files of the rows that have been deleted or changed. */
export async function purgeFiles(db: Database): Promise<void> {
  await rewriteTables(db);
  await renewStatistics(db);
  await dropLog(db);
}
