import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { updateConversations } from "@/lib/conversations/store";
import { lockTaxonomy, saveTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { applyEdit } from "./apply-edit";
import { parseEdit } from "./parse-edit";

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
    if (lostIds.length === 0) return;
    // So that no conversation points at a lost intent while the worker catches up.
    const isOrphan = isAnyOf(conversations.intentId, lostIds);
    await updateConversations(tx, projectId, isOrphan, { intentId: heirId });
  });
}
