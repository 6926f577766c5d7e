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

export type Standing = Pick<ConversationRow, "revisionId" | "gradeId">;

/** `lockConversations`, in the same order, for a caller that only asks whether they have changed. */
export async function lockStandings(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<Map<string, Standing>> {
  const { id, revisionId, gradeId } = conversations;
  const rows = await tx
    .select({ id, revisionId, gradeId })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), where))
    .orderBy(id)
    .for("update");
  return new Map(rows.map((row) => [row.id, row]));
}

/**
 * Held, until the transaction ends, by whoever stitches a project or changes the inputs of its
 * grades. Storing new calls does not wait for it. Take it before any conversation's lock.
 */
export async function lockProject(tx: Database, projectId: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${projectId}, 0))`);
}

/**
 * Held, until the transaction ends, by whoever places variants or changes a pattern.
 * Take it after the project's lock, and before any conversation's. Settling does not wait for it.
 */
export async function lockPatterns(tx: Database, projectId: string): Promise<void> {
  const name = `patterns ${projectId}`;
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
}
