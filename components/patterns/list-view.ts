import { createLoader, createSerializer, parseAsStringLiteral } from "nuqs/server";
import type { Slice } from "@/components/charts/slice";
import { projectHref, type SearchParams } from "@/lib/filters/filters";
import { SHELVES, type Shelf } from "@/lib/fixes/list-patterns";
import { OWNERS } from "@/lib/model/patterns";
import type { Owner } from "@/lib/model/results";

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
