import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { intents } from "@/db/schema/taxonomy";
import { isAnyOf } from "@/db/sql";
import { isDue } from "@/lib/conversations/due-threads";
import type { GraderName } from "@/lib/model/grade";
import { UNMEASURABLE_REASONS, type UnmeasurableReason } from "@/lib/model/measurability";
import type { Persona } from "@/lib/model/personas";
import { type Result, type Stage, stageOf, type Verdict } from "@/lib/model/results";

/** A conversation without its calls. */
export interface ListedConversation {
  id: string;
  /** Null for an inferred conversation. */
  outcomeId: string | null;
  /** The first ask. */
  ask: string | null;
  verdict: Verdict;
  result: Result | null;
  stage: Stage | null;
  /** Why it has its result, or why it has none. Null while it is pending. */
  reason: string | null;
  unmeasurableReason: UnmeasurableReason | null;
  gradedBy: GraderName | null;
  gradeId: string | null;
  revisionId: string | null;
  /** New calls, witnesses or tools have arrived that the verdict does not yet reflect. */
  due: boolean;
  intentId: string | null;
  outcome: string | null;
  intent: string | null;
  persona: Persona | null;
  customer: string | null;
  user: string | null;
  client: string | null;
  servers: string[];
  callCount: number;
  failedCallCount: number;
  startedAt: Date;
  endedAt: Date;
}

export const itsIntent = and(
  eq(intents.projectId, conversations.projectId),
  eq(intents.id, conversations.intentId),
);

/**
 * In the order of `ids`. Lists pick their ids from the narrow table first, so that these joins
 * touch one page of rows. Of the payloads, only the ask is read.
 */
export async function loadListedConversations(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<ListedConversation[]> {
  const rows = await db
    .select({
      conversation: conversations,
      due: isDue,
      ask: callPayloads.ask,
      reason: grades.reason,
      outcome: intents.outcome,
      intent: intents.name,
    })
    .from(conversations)
    .leftJoin(
      callPayloads,
      and(eq(callPayloads.projectId, projectId), eq(callPayloads.callId, conversations.askCallId)),
    )
    .leftJoin(grades, and(eq(grades.projectId, projectId), eq(grades.id, conversations.gradeId)))
    .leftJoin(intents, itsIntent)
    .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)));

  const byId = new Map(rows.map((row) => [row.conversation.id, row]));
  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map(({ conversation: row, due, ask, reason, outcome, intent }) => ({
      id: row.id,
      outcomeId: row.outcomeId,
      ask,
      verdict: row.verdict,
      result: row.result,
      stage: stageOf(row.result),
      reason: row.unmeasurableReason ? UNMEASURABLE_REASONS[row.unmeasurableReason] : reason,
      unmeasurableReason: row.unmeasurableReason,
      gradedBy: row.gradedBy,
      gradeId: row.gradeId,
      revisionId: row.revisionId,
      due,
      intentId: row.intentId,
      outcome,
      intent,
      persona: row.persona,
      customer: row.customer,
      user: row.user,
      client: row.client,
      servers: row.servers,
      callCount: row.callCount,
      failedCallCount: row.failedCallCount,
      startedAt: row.startedAt,
      endedAt: row.endedAt,
    }));
}
