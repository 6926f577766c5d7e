import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { judgements, judgeSettings } from "@/db/schema/judge";
import type { JudgeFaultKind, JudgeState } from "@/lib/model/judge";

/** How far one conversation has got with the judge. */
export interface JudgeProgress {
  /** Without a state of its own: no judge was ever set, it came before one was, or it is too fresh. */
  state: JudgeState | "no_judge" | "history" | "settling";
  probability: number;
  fault: JudgeFaultKind | null;
  /** The provider's or the model's own words. */
  faultDetail: string | null;
}

async function loadFaultDetail(
  db: Database,
  projectId: string,
  revisionId: string,
  fault: JudgeFaultKind,
): Promise<string | null> {
  const [latest] = await db
    .select({ detail: judgements.faultDetail })
    .from(judgements)
    .where(
      and(
        eq(judgements.projectId, projectId),
        eq(judgements.revisionId, revisionId),
        eq(judgements.fault, fault),
      ),
    )
    .orderBy(desc(judgements.createdAt))
    .limit(1);
  return latest?.detail || null;
}

function whyNotConsidered(receivedAt: Date, liveSince: Date | null): JudgeProgress["state"] {
  if (!liveSince) return "no_judge";
  return receivedAt < liveSince ? "history" : "settling";
}

export async function loadJudgeProgress(
  db: Database,
  projectId: string,
  conversationId: string,
): Promise<JudgeProgress | null> {
  const [row] = await db
    .select({ conversation: conversations, liveSince: judgeSettings.liveSince })
    .from(conversations)
    .leftJoin(judgeSettings, eq(judgeSettings.projectId, conversations.projectId))
    .where(and(eq(conversations.projectId, projectId), eq(conversations.id, conversationId)));
  if (!row?.conversation.revisionId) return null;

  const { revisionId, judgeState, judgeProbability, judgeFault: fault } = row.conversation;
  return {
    state: judgeState ?? whyNotConsidered(row.conversation.lastReceivedAt, row.liveSince),
    probability: judgeProbability,
    fault,
    faultDetail: fault && (await loadFaultDetail(db, projectId, revisionId, fault)),
  };
}
