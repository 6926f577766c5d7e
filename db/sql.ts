import { and, type Column, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
import { getTableConfig } from "drizzle-orm/pg-core";
import { chunks } from "@/lib/model/collections";
import type { Database } from "./client";

/** `inArray` with one parameter for the whole list, so that no list is too long. */
export function isAnyOf(column: Column | SQL, values: readonly string[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}

/** For an upsert: the value that the insert proposed for this column. */
export function excluded(column: Column): SQL {
  return sql`excluded.${sql.identifier(toSnakeCase(column.name))}`;
}

/** For an upsert: takes the proposed values of these columns. */
export function takeProposed<Table extends PgTable>(
  table: Table,
  keys: readonly (keyof Table["$inferInsert"] & string)[],
): Record<string, SQL> {
  const wanted = new Set<string>(keys);
  const columns = Object.entries(getTableColumns(table)).filter(([key]) => wanted.has(key));
  return Object.fromEntries(columns.map(([key, column]) => [key, excluded(column)]));
}

/** A statement takes at most 65,535 parameters, and an insert at least one row. */
export async function inChunks<Row>(
  rows: readonly Row[],
  write: (chunk: Row[]) => PromiseLike<unknown>,
): Promise<void> {
  for (const chunk of chunks(rows, 1_000)) await write(chunk);
}

/** Due times are set and compared on this clock, since several machines may share the database. */
export async function databaseTime(db: Database): Promise<Date> {
  const [row] = await db.execute<{ now: string }>(
    sql`select to_json(clock_timestamp()) #>> '{}' as now`,
  );
  return new Date(row?.now ?? Date.now());
}

/**
 * An insert of at least one row, with one parameter for them all. For thousands of values
 * this is several times quicker than Drizzle's insert. A column that the first row lacks takes its
 * default, and no value may be SQL.
 */
export function insertion<Table extends PgTable>(
  table: Table,
  rows: readonly Table["$inferInsert"][],
): SQL {
  const given: readonly Record<string, unknown>[] = rows;
  const columns = Object.entries(getTableColumns(table)).filter(
    ([key]) => given[0]?.[key] !== undefined,
  );
  const names = columns.map(([, column]) => toSnakeCase(column.name));
  const records = given.map((row) => {
    const values = columns.map(([key, column], place) => {
      const value = row[key] ?? null;
      const written = value === null ? null : column.mapToDriverValue(value);
      // PostgreSQL's JSON refuses half a surrogate pair.
      return [names[place], typeof written === "string" ? written.toWellFormed() : written];
    });
    return Object.fromEntries(values);
  });
  const list = sql.join(
    names.map((name) => sql.identifier(name)),
    sql`, `,
  );
  return sql`
    insert into ${table} (${list})
    select ${list} from json_populate_recordset(null::${table}, ${JSON.stringify(records)}::text::json)
  `;
}

/** Passes over a row whose key is taken. */
export async function insertMany<Table extends PgTable>(
  db: Database,
  table: Table,
  rows: readonly Table["$inferInsert"][],
): Promise<void> {
  if (rows.length > 0) await db.execute(sql`${insertion(table, rows)} on conflict do nothing`);
}

/** A row whose primary key is taken replaces these columns. */
export async function upsertMany<Table extends PgTable>(
  db: Database,
  table: Table,
  rows: readonly Table["$inferInsert"][],
  keys: readonly (keyof Table["$inferInsert"] & string)[],
): Promise<void> {
  if (rows.length === 0) return;
  const nameOf = (name: string) => sql.identifier(toSnakeCase(name));
  const key = getTableConfig(table)
    .primaryKeys.flatMap(({ columns }) => columns)
    .map(({ name }) => nameOf(name));
  const replaced = Object.entries(getTableColumns(table))
    .filter(([name]) => keys.some((each) => each === name))
    .map(([, column]) => sql`${nameOf(column.name)} = ${excluded(column)}`);
  await db.execute(sql`
    ${insertion(table, rows)}
    on conflict (${sql.join(key, sql`, `)}) do update set ${sql.join(replaced, sql`, `)}
  `);
}

export async function deleteAnyOf(
  db: Database,
  projectId: string,
  table: PgTable & { projectId: Column },
  column: Column,
  values: readonly string[],
): Promise<void> {
  if (values.length > 0)
    await db.delete(table).where(and(eq(table.projectId, projectId), isAnyOf(column, values)));
}
