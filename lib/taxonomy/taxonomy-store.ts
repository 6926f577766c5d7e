import { and, eq, not, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { intents, taxonomies } from "@/db/schema/taxonomy";
import { isAnyOf, LOWEST_ID, takeProposed } from "@/db/sql";
import { EMPTY_TAXONOMY, type Taxonomy } from "./taxonomy";

export async function loadTaxonomy(db: Database, projectId: string): Promise<Taxonomy> {
  const [state = EMPTY_TAXONOMY] = await db
    .select()
    .from(taxonomies)
    .where(eq(taxonomies.projectId, projectId));
  const { id, outcome, name, match, curated, keys } = intents;
  const rows = await db
    .select({ id, outcome, name, match, curated, keys })
    .from(intents)
    .where(eq(intents.projectId, projectId))
    .orderBy(intents.position);
  return {
    version: state.version,
    edited: state.edited,
    dismissedKeys: state.dismissedKeys,
    renamedOutcomes: state.renamedOutcomes ?? [],
    intents: rows,
  };
}

/** Holds off the pass and other editors until the transaction ends. */
export async function lockTaxonomy(tx: Database, projectId: string): Promise<Taxonomy> {
  await lockProject(tx, projectId);
  return loadTaxonomy(tx, projectId);
}

/** The first id that the last change has yet to be applied to. Null once it has been to all. */
export async function loadRefileFrom(db: Database, projectId: string): Promise<string | null> {
  const [state] = await db
    .select({ refileFrom: taxonomies.refileFrom })
    .from(taxonomies)
    .where(eq(taxonomies.projectId, projectId));
  return state?.refileFrom ?? null;
}

/** For the holder of the lock. A new version has history filed again. */
export async function saveTaxonomy(
  tx: Database,
  projectId: string,
  taxonomy: Taxonomy,
): Promise<void> {
  const { intents: kept, ...state } = taxonomy;
  const refileFrom = sql`case ${taxonomies.version}
    when ${state.version} then ${taxonomies.refileFrom} else ${LOWEST_ID}::uuid
  end`;
  await tx.insert(taxonomies).values({ projectId }).onConflictDoNothing();
  await tx
    .update(taxonomies)
    .set({ ...state, refileFrom })
    .where(eq(taxonomies.projectId, projectId));

  const keptIds = kept.map(({ id }) => id);
  await tx
    .delete(intents)
    .where(and(eq(intents.projectId, projectId), not(isAnyOf(intents.id, keptIds))));
  if (kept.length === 0) return;
  await tx
    .insert(intents)
    .values(kept.map((intent, position) => ({ ...intent, projectId, position })))
    .onConflictDoUpdate({
      target: [intents.projectId, intents.id],
      set: takeProposed(intents, ["outcome", "name", "position", "match", "curated", "keys"]),
    });
}
