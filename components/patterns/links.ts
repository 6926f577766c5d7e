import { createLoader, createSerializer, parseAsStringLiteral } from "nuqs/server";
import { narrow, type Slice } from "@/components/charts/slice";
import { barFilters, projectHref, type SearchParams } from "@/lib/filters/filters";
import { SHELVES, type Shelf } from "@/lib/fixes/list-patterns";
import { type Effect, OWNERS } from "@/lib/model/patterns";
import type { Owner } from "@/lib/model/results";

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

/** Which patterns the list shows. Named in the URL as in the API. */
export interface ListView {
  owner: Owner | undefined;
  shelf: Shelf;
}

const PARAMS = {
  owner: parseAsStringLiteral(OWNERS),
  show: parseAsStringLiteral(SHELVES).withDefault("to_fix"),
};

export function parseListView(params: SearchParams): ListView {
  const { owner, show } = createLoader(PARAMS)(params);
  return { owner: owner ?? undefined, shelf: show };
}

export function listHref({ slug, filters }: Slice, { owner, shelf }: ListView): string {
  const base = projectHref(slug, "patterns", filters);
  return createSerializer(PARAMS)(base, { owner: owner ?? null, show: shelf });
}
