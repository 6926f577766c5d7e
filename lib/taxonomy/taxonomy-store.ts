import { and, eq, not } from "drizzle-orm";
import type { Database } from "@/db/client";
import { intents, taxonomies } from "@/db/schema/taxonomy";
import { isAnyOf, takeProposed } from "@/db/sql";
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

/** Holds off other workers and editors until the transaction ends. */
export async function lockTaxonomy(tx: Database, projectId: string): Promise<Taxonomy> {
  await tx.insert(taxonomies).values({ projectId }).onConflictDoNothing();
  await tx
    .select({ version: taxonomies.version })
    .from(taxonomies)
    .where(eq(taxonomies.projectId, projectId))
    .for("update");
  return loadTaxonomy(tx, projectId);
}

/** For the holder of the lock. */
export async function saveTaxonomy(
  tx: Database,
  projectId: string,
  taxonomy: Taxonomy,
): Promise<void> {
  const { intents: kept, ...state } = taxonomy;
  await tx.update(taxonomies).set(state).where(eq(taxonomies.projectId, projectId));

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
