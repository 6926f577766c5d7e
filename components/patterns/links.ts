import { narrow, type Slice } from "@/components/charts/slice";
import { barFilters, projectHref } from "@/lib/filters/filters";
import type { Effect } from "@/lib/model/patterns";

export function patternHref({ slug, filters }: Slice, id: string): string {
  return projectHref(slug, `patterns/${id}`, { ...filters, pattern: undefined });
}

export function patternsHref({ slug, filters }: Slice): string {
  return projectHref(slug, "patterns", barFilters(filters));
}

/** The conversations of a pattern, or of one variant. */
export function sliceOf(slice: Slice, id: string, effect?: Effect): Slice {
  return narrow(slice, { pattern: effect ? `${id}:${effect}` : id });
}

/** The conversations that never got past a pattern, and that likely failed. */
export function likelySliceOf(slice: Slice, id: string): Slice {
  return narrow(sliceOf(slice, id, "unknown"), { likely: "failed" });
}
