import { type Column, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";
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
