import { and, eq, type SQL, sql } from "drizzle-orm";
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

/**
 * Held, until the transaction ends, by whoever stitches a project or changes the inputs of its
 * grades. Storing new calls does not wait for it. Take it before any conversation's lock.
 */
export async function lockProject(tx: Database, projectId: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${projectId}, 0))`);
}
