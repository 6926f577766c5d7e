import { and, desc, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type ConversationRow, conversations } from "@/db/schema/conversations";
import { type GradeRow, grades } from "@/db/schema/grades";
import { leaseEnd } from "./judgements";

export type Lane = "waiting" | "backfill";

export interface Claimed {
  conversation: ConversationRow;
  /** The grade behind its verdict, which names the inputs to judge it on. */
  standing: GradeRow;
}

export function isReadyIn(lane: Lane): SQL | undefined {
  return and(
    eq(conversations.judgeState, lane),
    isNotNull(conversations.gradeId),
    isNull(conversations.dueAt),
    sql`coalesce(${conversations.judgeHeldUntil} <= now(), true)`,
  );
}

/** Takes the latest conversation, so that an import of old traffic never holds up today's. */
export async function claimNext(
  db: Database,
  projectId: string,
  lane: Lane,
): Promise<Claimed | null> {
  const inProject = eq(conversations.projectId, projectId);
  const next = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(inProject, isReadyIn(lane)))
    .orderBy(desc(conversations.endedAt))
    .limit(1)
    .for("update", { skipLocked: true });
  const [conversation] = await db
    .update(conversations)
    .set({ judgeHeldUntil: leaseEnd })
    .where(and(inProject, eq(conversations.id, next)))
    .returning();
  if (!conversation?.gradeId) return null;

  const [standing] = await db
    .select()
    .from(grades)
    .where(and(eq(grades.projectId, projectId), eq(grades.id, conversation.gradeId)));
  return standing ? { conversation, standing } : null;
}
