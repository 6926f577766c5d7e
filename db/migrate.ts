import path from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { UserError } from "@/lib/util/errors";
import type { Database } from "./client";

/** The build copies the folder beside the bundle, so this holds there too. */
const MIGRATIONS_FOLDER = path.join(import.meta.dirname, "migrations");

const readMigrations = () => readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER });

export const countMigrations = () => readMigrations().length;

/** Since PostgreSQL 15 only a database's owner may create tables in it, unless that is granted. */
async function requireRightToCreate(tx: Database): Promise<void> {
  const [login] = await tx.execute<{
    role: string;
    schema: string | null;
    may: boolean | null;
  }>(sql`
    select quote_ident(current_user) as role, quote_ident(current_schema()) as schema,
      has_schema_privilege(current_schema(), 'create') as may
  `);
  if (!login || login.may) return;
  const remedy = login.schema
    ? `Have its owner run: GRANT CREATE ON SCHEMA ${login.schema} TO ${login.role};`
    : "No schema on its search path exists and is open to it.";
  throw new UserError(
    "forbidden",
    `${login.role} may not create tables in this database. ${remedy}`,
  );
}

/** Returns how many have been applied. Drizzle's own migrator takes no lock. */
async function lockMigrations(tx: Database): Promise<number> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('valueloop migrations'))`);
  await requireRightToCreate(tx);
  await tx.execute(sql`
    create table if not exists migrations (
      position integer primary key,
      hash text not null,
      applied_at timestamptz not null default now()
    )
  `);
  return (await tx.execute(sql`select position from migrations`)).length;
}

interface MigrateOptions {
  upTo?: number;
  /** Told before each statement of an upgrade, but not of a new database. */
  onProgress?(progress: string): void;
}

/** Each migration is one transaction, so a process that is killed loses only the one under way. */
export async function migrate(db: Database, { upTo, onProgress }: MigrateOptions = {}) {
  const migrations = readMigrations().slice(0, upTo);
  let isUpgrade: boolean | undefined;

  async function applyNext(tx: Database): Promise<boolean> {
    const position = await lockMigrations(tx);
    if (position > migrations.length) {
      throw new UserError("conflict", "A newer Valueloop wrote this database. Upgrade to open it.");
    }
    isUpgrade ??= position > 0;
    const migration = migrations[position];
    if (!migration) return false;

    for (const [index, statement] of migration.sql.entries()) {
      const step = `step ${index + 1} of ${migration.sql.length}`;
      if (isUpgrade) onProgress?.(`migration ${position + 1} of ${migrations.length}, ${step}`);
      // Drizzle names the schema in foreign keys alone, and a role may have one of its own.
      await tx.execute(sql.raw(statement.replaceAll('REFERENCES "public".', "REFERENCES ")));
    }
    await tx.execute(sql`
      insert into migrations (position, hash) values (${position}, ${migration.hash})
    `);
    return true;
  }
  while (await db.transaction(applyNext));
}

/** Every name that the migrations have given a table. The database may hold others. */
export function ourTables(): Set<string> {
  const statements = readMigrations().flatMap((migration) => migration.sql);
  const names = statements.flatMap(
    (statement) =>
      /(?:CREATE TABLE|ALTER TABLE "\w+" RENAME TO) "(\w+)"/.exec(statement)?.[1] ?? [],
  );
  return new Set(names);
}
