import { type Filters, projectHref } from "@/lib/analytics/filters";

/** The conversations that a figure describes. */
export interface Slice {
  slug: string;
  filters: Filters;
}

/** Results are intersected with those that the user chose. Any other key is replaced. */
export function narrow({ slug, filters }: Slice, only: Filters): Slice {
  const shared = only.result?.filter((result) => filters.result?.includes(result) ?? true);
  return { slug, filters: { ...filters, ...only, result: shared ?? filters.result } };
}

export function conversationsHref(slice: Slice, only: Filters = {}): string {
  return projectHref(slice.slug, "conversations", narrow(slice, only).filters);
}
