import type { Asset, Column } from "./warehouse";

export const REGIONS = ["emea", "apac", "americas"];

const TEXT_VALUES: Record<string, string[]> = {
  region: REGIONS,
  status: ["active", "complete", "complete", "on_hold", "complete"],
  segment: ["consumer", "small_business", "enterprise", "consumer"],
  channel: ["web", "mobile", "partner", "web"],
  plan: ["monthly", "annual"],
};
const FIRST_ROW_AT = Date.UTC(2025, 0, 1);

/** Made-up rows, the same each time. */
export function sampleRows(table: Asset, selected: string[], count: number): object[] {
  const columns = table.columns.filter(({ name }) => selected.includes(name));
  return Array.from({ length: count }, (_, row) =>
    Object.fromEntries(columns.map((column) => [column.name, cell(column, row + 1)])),
  );
}

function cell({ name, type }: Column, row: number): string | number {
  if (name === "id") return row;
  const scattered = (row * 7919 + name.length * 104_729) % 50_000;
  if (type === "integer") return scattered;
  if (type === "numeric") return scattered / 100;
  if (type === "timestamp") return new Date(FIRST_ROW_AT + row * 1_234_000).toISOString();
  const values = TEXT_VALUES[name];
  return values?.[row % values.length] ?? `person${scattered}@example.com`;
}
