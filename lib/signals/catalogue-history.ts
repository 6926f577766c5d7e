import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { catalogues } from "@/db/schema/catalogues";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { groupBy, lastOf } from "@/lib/util/collections";

export interface ToolKey {
  server: string | null;
  tool: string;
}

export type CatalogueRow = typeof catalogues.$inferSelect;

/** Every version of every server's tools, oldest first. */
export function loadAllCatalogues(db: Database, projectId: string): Promise<CatalogueRow[]> {
  return db
    .select()
    .from(catalogues)
    .where(eq(catalogues.projectId, projectId))
    .orderBy(catalogues.version);
}

export function latestOfEach(all: readonly CatalogueRow[]): CatalogueRow[] {
  return [...groupBy(all, ({ server }) => server).values()].map(lastOf);
}

/** A list without a server's name stands for any server, and a call without one goes to any list. */
export function versionsFor(
  all: readonly CatalogueRow[],
  { server, tool }: ToolKey,
): CatalogueRow[] {
  const lists = ({ tools }: CatalogueRow) => tools.some(({ name }) => name === tool);
  const own = all.find((each) => each.server === server);
  const home = own ?? all.find((each) => lists(each) && (server === null || each.server === null));
  return all.filter((each) => home && each.server === home.server);
}

export function definitionIn(
  catalogue: CatalogueRow | undefined,
  tool: string,
): ToolDefinition | null {
  return catalogue?.tools.find(({ name }) => name === tool) ?? null;
}
