import path from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { UserError } from "@/lib/model/errors";
import type { Database } from "./client";

/** The build copies the folder beside the bundle, so this holds there too. */
const MIGRATIONS_FOLDER = path.join(import.meta.dirname, "migrations");

/** Drizzle's own migrator takes no lock, and several processes may start at once. */
export async function migrate(db: Database): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });
  await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('valueloop migrations'))`);
    await tx.execute(sql`
      create table if not exists migrations (
        position integer primary key,
        hash text not null,
        applied_at timestamptz not null default now()
      )
    `);
    const applied = await tx.execute(sql`select position from migrations`);
    if (applied.length > migrations.length) {
      throw new UserError("conflict", "A newer Valueloop wrote this database. Upgrade to open it.");
    }
    for (const [position, migration] of [...migrations.entries()].slice(applied.length)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(sql`
        insert into migrations (position, hash)
        values (${position}, ${migration.hash})
      `);
    }
  });
}
