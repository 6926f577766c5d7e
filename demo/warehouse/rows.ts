import type { Asset, Column } from "./warehouse";

export const REGIONS = ["emea", "apac", "americas"];

const TEXT_VALUES: Record<string, string[]> = {
  region: REGIONS,
  status: ["active", "complete", "on_hold"],
  segment: ["consumer", "small_business", "enterprise"],
  channel: ["web", "mobile", "partner"],
  plan: ["monthly", "annual"],
};
const DAY_MS = 86_400_000;

export function valuesOf(column: string): string[] {
  return TEXT_VALUES[column] ?? [];
}

/** There are no real rows to count, so a value that the column holds stands for an equal share. */
export function countMatching({ rowCount }: Asset, column: string, value: string): number {
  if (column === "id") return Number(value) <= rowCount ? 1 : 0;
  const values = valuesOf(column);
  return values.includes(value) ? Math.ceil(rowCount / values.length) : 0;
}

/** A made-up row, the same each time. The first is of `newestAt`, and each is a day older. */
export function rowOf(table: Asset, selected: string[], id: number, newestAt: number): object {
  const columns = table.columns.filter(({ name }) => selected.includes(name));
  const seed = id * 7919 + table.rowCount;
  const at = new Date(newestAt - ((id - 1) % 1000) * DAY_MS);
  return Object.fromEntries(columns.map((column) => [column.name, cell(column, id, seed, at)]));
}

function cell({ name, type }: Column, id: number, seed: number, at: Date): string | number | null {
  if (name === "id") return id;
  const scattered = (seed + name.length * 104_729) % 50_000;
  if (type === "integer") return scattered;
  if (type === "numeric") return scattered / 100;
  if (type === "timestamp") return at.toISOString();
  if (name === "email") return id % 3 === 0 ? null : `person${scattered}@example.com`;
  return valuesOf(name)[scattered % valuesOf(name).length] ?? null;
}
