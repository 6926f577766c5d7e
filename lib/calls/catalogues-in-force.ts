import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { catalogues } from "@/db/schema/catalogues";
import { isAnyOf } from "@/db/sql";
import type { Call } from "@/lib/model/call";
import type { Catalogue } from "@/lib/model/catalogue";
import { distinct, groupBy, type NonEmpty } from "@/lib/util/collections";

export interface CatalogueVersion {
  id: string;
  server: string | null;
  receivedAt: Date;
}

/** Each server's versions, oldest first. */
export type CatalogueHistory = Map<string | null, NonEmpty<CatalogueVersion>>;

export async function loadCatalogueHistory(
  db: Database,
  projectId: string,
): Promise<CatalogueHistory> {
  const versions = await db
    .select({ id: catalogues.id, server: catalogues.server, receivedAt: catalogues.receivedAt })
    .from(catalogues)
    .where(eq(catalogues.projectId, projectId))
    .orderBy(catalogues.server, catalogues.version);
  return groupBy(versions, (version) => version.server);
}

function historiesFor(history: CatalogueHistory, server: string | null) {
  const own = history.get(server) ?? history.get(null);
  if (own) return [own];
  // A call that names no server could have gone to any of them.
  return server === null ? [...history.values()] : [];
}

/**
 * The versions that held when a conversation began. Adding a tool today must not rewrite last
 * week's capability gap. Traffic older than every version is read against the first.
 */
export function catalogueIdsInForce(history: CatalogueHistory, calls: NonEmpty<Call>): string[] {
  const startedAt = calls[0].timestamp;
  const inForce = distinct(calls.map((call) => call.server))
    .flatMap((server) => historiesFor(history, server))
    .map(
      (versions) => versions.findLast(({ receivedAt }) => receivedAt <= startedAt) ?? versions[0],
    );
  return distinct(inForce.map((version) => version.id));
}

export async function loadCatalogues(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<Catalogue[]> {
  if (ids.length === 0) return [];
  return db
    .select({ id: catalogues.id, server: catalogues.server, tools: catalogues.tools })
    .from(catalogues)
    .where(and(eq(catalogues.projectId, projectId), isAnyOf(catalogues.id, ids)))
    .orderBy(catalogues.server);
}
