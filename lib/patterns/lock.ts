import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";

/**
 * Held, until the transaction ends, by whoever places variants or changes a pattern.
 * Take it before any conversation's lock. Settling does not wait for it.
 */
export async function lockPatterns(tx: Database, projectId: string): Promise<void> {
  const name = `patterns ${projectId}`;
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}
