import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversationRedirects, conversations } from "@/db/schema/conversations";
import { type Label, labels, roundItems } from "@/db/schema/labels";
import type { Stratum } from "@/lib/model/label";

/** A label, with its place in a round and what has become of its conversation. */
export interface PlacedLabel extends Label {
  /** Its conversation has gained or lost calls since. */
  stale: boolean;
  /** Null for a hand-picked conversation. */
  stratum: Stratum | null;
  drawnGradeId: string | null;
  /** The grade behind the verdict today. Null when the label is stale, or the verdict pending. */
  currentGradeId: string | null;
}

export const liveConversationId = sql<string>`coalesce(${conversationRedirects.toId}, ${labels.conversationId})`;

export const itsRedirect = and(
  eq(conversationRedirects.projectId, labels.projectId),
  eq(conversationRedirects.fromId, labels.conversationId),
);

export const itsConversation = and(
  eq(conversations.projectId, labels.projectId),
  eq(conversations.id, liveConversationId),
);

/** Oldest first. `conversationId` is the live one, through any merge. */
export async function loadLabels(
  db: Database,
  projectId: string,
  where?: SQL,
): Promise<PlacedLabel[]> {
  const rows = await db
    .select({
      label: labels,
      conversationId: liveConversationId,
      liveRevisionId: conversations.revisionId,
      liveGradeId: conversations.gradeId,
      stratum: roundItems.stratum,
      drawnGradeId: roundItems.gradeId,
    })
    .from(labels)
    .leftJoin(conversationRedirects, itsRedirect)
    .leftJoin(conversations, itsConversation)
    .leftJoin(
      roundItems,
      and(
        eq(roundItems.projectId, labels.projectId),
        eq(roundItems.revisionId, labels.revisionId),
        eq(roundItems.roundId, labels.roundId),
      ),
    )
    .where(and(eq(labels.projectId, projectId), where))
    .orderBy(labels.createdAt, labels.id);

  return rows.map(({ label, liveRevisionId, liveGradeId, ...placed }) => {
    const stale = liveRevisionId !== label.revisionId;
    return { ...label, ...placed, stale, currentGradeId: stale ? null : liveGradeId };
  });
}
