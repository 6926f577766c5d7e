import { and, eq, type SQL } from "drizzle-orm";
import type { Database } from "./client";
import { type ConversationRow, conversations } from "./schema/conversations";

/**
 * Locks conversations in the order of their ids, as every writer must before it updates several:
 * two bulk updates that meet the same rows in different orders deadlock.
 */
export function lockConversations(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<ConversationRow[]> {
  return tx
    .select()
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), where))
    .orderBy(conversations.id)
    .for("update");
}
