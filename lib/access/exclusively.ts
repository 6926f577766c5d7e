import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";

/**
 * A transaction that no other on the same subject overlaps. Rules such as "one admin remains" and
 * "this slug is free" span rows, some not yet there, so row locks cannot hold them.
 */
export function exclusively<Result>(
  db: Database,
  subject: "users" | "projects",
  change: (tx: Database) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`valueloop ${subject}`}))`);
    return change(tx);
  });
}
