import { createLoader, createSerializer, parseAsStringLiteral } from "nuqs/server";
import type { Slice } from "@/components/charts/slice";
import { projectHref, type SearchParams } from "@/lib/filters/filters";
import type { PatternGroup } from "@/lib/fixes/list-patterns";
import { PATTERN_GROUPS, SHELVES, type Shelf } from "@/lib/fixes/list-patterns";
import { OWNERS } from "@/lib/model/patterns";
import type { Owner } from "@/lib/model/results";

/** Which patterns the list shows. Named in the URL as in the API. */
export interface ListView {
  owner: Owner | undefined;
  shelf: Shelf;
  /** By default, the first that has any. */
  group?: PatternGroup;
}

const PARAMS = {
  owner: parseAsStringLiteral(OWNERS),
  group: parseAsStringLiteral(PATTERN_GROUPS),
  show: parseAsStringLiteral(SHELVES).withDefault("to_fix"),
};

export function parseListView(params: SearchParams): ListView {
  const { owner, show, group } = createLoader(PARAMS)(params);
  return { owner: owner ?? undefined, shelf: show, group: group ?? undefined };
}

export function listHref({ slug, filters }: Slice, { owner, shelf, group }: ListView): string {
  const base = projectHref(slug, "patterns", filters);
  return createSerializer(PARAMS)(base, {
    owner: owner ?? null,
    show: shelf,
    group: group ?? null,
  });
}
