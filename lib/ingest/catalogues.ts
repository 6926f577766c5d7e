import { and, arrayContains, desc, eq, gte, or, type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { catalogues } from "@/db/schema/catalogues";
import { conversations } from "@/db/schema/conversations";
import { reopenConversations } from "@/lib/conversations/due-threads";
import {
  type cataloguesReplySchema,
  type IncomingCatalogue,
  readCatalogues,
} from "@/lib/readers/catalogue";
import { hashOf } from "@/lib/util/hash";
import type { Json } from "@/lib/util/json";

export type CataloguesReply = z.infer<typeof cataloguesReplySchema>;

/** A version holds from its arrival, and the first one for all earlier traffic too. */
function governedBy(server: string | null, version: number, since?: Date): SQL | undefined {
  const usesServer =
    server === null
      ? undefined
      : sql`(${arrayContains(conversations.servers, [server])} or ${conversations.servers} = '{}')`;
  return and(
    usesServer,
    version === 1 ? undefined : gte(conversations.startedAt, since ?? sql`now()`),
  );
}

async function storeVersion(
  tx: Database,
  projectId: string,
  { server, tools }: IncomingCatalogue,
  receivedAt?: Date,
): Promise<CataloguesReply["catalogues"][number]> {
  const [latest] = await tx
    .select({ version: catalogues.version, contentHash: catalogues.contentHash })
    .from(catalogues)
    .where(
      and(
        eq(catalogues.projectId, projectId),
        sql`${catalogues.server} is not distinct from ${server}`,
      ),
    )
    .orderBy(desc(catalogues.version))
    .limit(1);

  const contentHash = hashOf(Object.fromEntries(tools.map((tool) => [tool.name, tool])));
  const changed = contentHash !== latest?.contentHash;
  const version = (latest?.version ?? 0) + Number(changed);
  if (changed)
    await tx
      .insert(catalogues)
      .values({ projectId, server, version, contentHash, tools, receivedAt });
  return { server, version, tools: tools.length, changed };
}

/**
 * Keeps each list that differs from its server's latest, and regrades what it bears on. `since` is
 * for replaying history: the time at which it first arrived.
 */
export async function storeCatalogues(
  db: Database,
  projectId: string,
  json: Json,
  since?: Date,
): Promise<CataloguesReply> {
  const incoming = readCatalogues(json);
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const stored = [];
    for (const catalogue of incoming)
      stored.push(await storeVersion(tx, projectId, catalogue, since));

    const governed = stored
      .filter(({ changed }) => changed)
      .map(({ server, version }) => governedBy(server, version, since) ?? sql`true`);
    if (governed.length > 0) await reopenConversations(tx, projectId, or(...governed));
    return { catalogues: stored };
  });
}

export interface CatalogueSummary {
  server: string | null;
  version: number;
  toolCount: number;
  receivedAt: Date;
}

/** The latest version for each server. */
export async function listCatalogues(db: Database, projectId: string): Promise<CatalogueSummary[]> {
  const rows = await db
    .selectDistinctOn([catalogues.server])
    .from(catalogues)
    .where(eq(catalogues.projectId, projectId))
    .orderBy(catalogues.server, desc(catalogues.version));
  return rows.map(({ server, version, tools, receivedAt }) => ({
    server,
    version,
    toolCount: tools.length,
    receivedAt,
  }));
}
