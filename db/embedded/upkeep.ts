import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";

const MEGABYTE = 1024 * 1024;

/** Each chore is due once the database has logged this many bytes of writes since its last run. */
const CHORES = [
  { statement: "vacuum", afterBytes: () => 1024 * MEGABYTE },
  // Plans go wrong soonest while the tables are small.
  { statement: "analyze", afterBytes: (size: number) => Math.max(size / 5, 2 * MEGABYTE) },
  { statement: "checkpoint", afterBytes: () => 128 * MEGABYTE },
];

/**
 * PGlite has no background processes. Left alone its log grows without end, dead rows stay, and
 * the planner never learns a table's size. The function returned does whichever chores are due.
 */
export function createUpkeep(db: Database): () => Promise<void> {
  const lastRunAt = new Map<string, number>();
  return async () => {
    const [state] = await db.execute<{ logged: number; size: number }>(sql`
      select
        pg_wal_lsn_diff(pg_current_wal_insert_lsn(), '0/0')::float8 as logged,
        (select sum(pg_relation_size(relid)) from pg_stat_user_tables)::float8 as size
    `);
    if (!state) return;
    for (const { statement, afterBytes } of CHORES) {
      if (state.logged - (lastRunAt.get(statement) ?? 0) < afterBytes(state.size)) continue;
      await db.execute(sql.raw(statement));
      lastRunAt.set(statement, state.logged);
    }
  };
}
