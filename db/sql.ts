import { type Column, getTableColumns, type SQL, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { PgTable } from "drizzle-orm/pg-core";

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
