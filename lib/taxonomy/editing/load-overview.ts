import { and, count, eq, gte, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Intent } from "@/lib/model/taxonomy";
import { loadRefileFrom, loadTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { sum } from "@/lib/util/collections";
import { loadProposals, type ShownProposal } from "./load-proposals";

export type CountedIntent = Intent & { count: number };

export interface TaxonomyOverview {
  /** The busiest first. */
  intents: CountedIntent[];
  proposals: ShownProposal[];
  total: number;
  unclassified: number;
  /** Settled conversations that the present taxonomy has yet to classify. */
  due: number;
}

export async function loadTaxonomyOverview(
  db: Database,
  projectId: string,
): Promise<TaxonomyOverview> {
  const taxonomy = await loadTaxonomy(db, projectId);
  const { id, intentId, revisionId } = conversations;
  const refileFrom = await loadRefileFrom(db, projectId);
  const isDue = refileFrom === null ? sql`false` : and(isNotNull(revisionId), gte(id, refileFrom));
  const rows = await db
    .select({ intentId, count: count(), due: sql<number>`(count(*) filter (where ${isDue}))::int` })
    .from(conversations)
    .where(eq(conversations.projectId, projectId))
    .groupBy(intentId);
  const counts = new Map(rows.map((row) => [row.intentId, row.count]));

  return {
    intents: taxonomy.intents
      .map(({ keys: _keys, ...intent }) => ({ ...intent, count: counts.get(intent.id) ?? 0 }))
      .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name, "en")),
    proposals: await loadProposals(db, projectId, taxonomy),
    total: sum([...counts.values()]),
    unclassified: counts.get(null) ?? 0,
    due: sum(rows.map(({ due }) => due)),
  };
}
