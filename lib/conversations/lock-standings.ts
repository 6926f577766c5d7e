import { and, eq, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type ConversationRow, conversations } from "@/db/schema/conversations";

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
