import { sql } from "drizzle-orm";
import { UserError } from "@/lib/util/errors";
import type { Database } from "./client";

/**
 * Throws unless the database could store more. SQL cannot ask for the free space, and a small write
 * fits into a page that exists, so this makes a query spill a megabyte into a temporary file.
 */
export function checkRoom(db: Database): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`set local work_mem = '64kB'`);
    const [row] = await tx.execute<{ isReadOnly: boolean }>(sql`
      select current_setting('transaction_read_only')::boolean as "isReadOnly", count(*)
      from string_to_table(repeat(repeat('x', 1023) || ' ', 1024), ' ')
    `);
    // Hosted services answer a full disk in this way.
    if (row?.isReadOnly) throw new UserError("unavailable", "The database is read-only.");
  });
}
