import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { lockTaxonomy, saveTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { applyEdit } from "./apply-edit";
import { parseEdit } from "./parse-edit";

/** So that no conversation points at a lost intent while the worker catches up. */
async function rehome(tx: Database, projectId: string, lostIds: string[], heirId: string | null) {
  const inProject = eq(conversations.projectId, projectId);
  // In the order of `lockConversations`, which would fetch what may be a million rows.
  const orphans = tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(inProject, isAnyOf(conversations.intentId, lostIds)))
    .orderBy(conversations.id)
    .for("update");
  await tx
    .update(conversations)
    .set({ intentId: heirId })
    .where(and(inProject, inArray(conversations.id, orphans)));
}

/** Stores an edit. The worker then classifies history again. */
export async function saveEdit(db: Database, projectId: string, input: unknown): Promise<void> {
  const edit = parseEdit(input);
  await db.transaction(async (tx) => {
    const before = await lockTaxonomy(tx, projectId);
    const after = applyEdit(before, edit);
    await saveTaxonomy(tx, projectId, after);

    const keptIds = new Set(after.intents.map(({ id }) => id));
    const lostIds = before.intents.map(({ id }) => id).filter((id) => !keptIds.has(id));
    const heirId = edit.kind === "merge" ? edit.intoId : null;
    if (lostIds.length > 0) await rehome(tx, projectId, lostIds, heirId);
  });
}
