import { type Filters, filterParams, projectHref } from "@/lib/filters/filters";

/** The conversations that a figure describes. */
export interface Slice {
  slug: string;
  filters: Filters;
}

function inBoth<Value>(chosen: Value[] | undefined, only: Value[] | undefined) {
  return only?.filter((value) => chosen?.includes(value) ?? true) ?? chosen;
}

/** Results and verdicts are intersected with those already chosen. Any other key is replaced. */
export function narrow({ slug, filters }: Slice, only: Filters): Slice {
  const result = inBoth(filters.result, only.result);
  const verdict = inBoth(filters.verdict, only.verdict);
  return { slug, filters: { ...filters, ...only, result, verdict } };
}

/** The CSV of a screen's table, in the table's order. */
export function exportHref(
  { slug, filters }: Slice,
  screen: string,
  table: Record<string, string>,
): string {
  const query = new URLSearchParams([...filterParams(filters), ...Object.entries(table)]);
  return `${projectHref(slug, `${screen}/export`)}?${query}`;
}

export function conversationsHref(slice: Slice, only: Filters = {}): string {
  return projectHref(slice.slug, "conversations", narrow(slice, only).filters);
}
