import { is } from "drizzle-orm";
import { PgTransaction } from "drizzle-orm/pg-core";
import type { Database } from "./client";

/** Has all its statements see the database at one instant. Inside a transaction, they see what that does. */
export async function inOneSnapshot<Result>(
  db: Database,
  read: (tx: Database) => PromiseLike<Result>,
): Promise<Result> {
  if (is(db, PgTransaction)) return read(db);
  return db.transaction(async (tx) => read(tx), {
    isolationLevel: "repeatable read",
    accessMode: "read only",
  });
}
