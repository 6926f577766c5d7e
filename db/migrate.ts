import path from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { UserError } from "@/lib/model/errors";
import type { Database } from "./client";

/** The build copies the folder beside the bundle, so this holds there too. */
const MIGRATIONS_FOLDER = path.join(import.meta.dirname, "migrations");

const readMigrations = () => readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });

export const countMigrations = () => readMigrations().length;

/** Drizzle's own migrator takes no lock, and several processes may start at once. */
export async function migrate(db: Database, upTo?: number): Promise<void> {
  const migrations = readMigrations().slice(0, upTo);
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

/** The names of the tables that the migrations have made. The database may hold others. */
export function ourTables(): Set<string> {
  const statements = readMigrations().flatMap((migration) => migration.sql);
  const names = statements.flatMap(
    (statement) => /CREATE TABLE "(\w+)"/.exec(statement)?.[1] ?? [],
  );
  return new Set(names);
}
