import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { isAnyOf } from "@/db/sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { compareCalls } from "@/lib/model/call";
import { isFriction } from "@/lib/model/signals";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";
import { conversationsAfter, type Position } from "@/lib/screens/conversations/conversation-stream";
import { loadSignalsOf, type SignalRow } from "@/lib/screens/tools/friction";
import { distinct, groupBy } from "@/lib/util/collections";

const BATCH_SIZE = 500;

/** Holds no generated id and no clock time, so that two runs on one input can be compared. */
function describe(row: ListedConversation, callIds: string[], signals: SignalRow[]) {
  return {
    outcome_id: row.outcomeId,
    call_ids: callIds,
    customer: row.customer,
    ask: row.ask,
    measurable: row.verdict === "pending" ? null : row.verdict !== "unmeasurable",
    result: row.result,
    verdict: row.verdict,
    stage: row.stage,
    graded_by: row.gradedBy,
    reason: row.reason,
    outcome: row.outcome,
    intent: row.intent,
    persona: row.persona,
    signals: distinct(signals.map(({ kind }) => kind).filter(isFriction)),
  };
}

export type ReportedConversation = ReturnType<typeof describe>;

async function describeBatch(db: Database, projectId: string, rows: ListedConversation[]) {
  const ids = rows.map((row) => row.id);
  const stubs = await db
    .select({ id: calls.id, timestamp: calls.timestamp, conversationId: calls.conversationId })
    .from(calls)
    .where(and(eq(calls.projectId, projectId), isAnyOf(calls.conversationId, ids)));
  const callsOf = groupBy(stubs.sort(compareCalls), (call) => call.conversationId);
  const signalsOf = groupBy(
    await loadSignalsOf(db, projectId, ids),
    (signal) => signal.conversationId,
  );
  return rows.flatMap((row) => {
    const own = callsOf.get(row.id);
    if (!own) return [];
    const callIds = own.map((call) => call.id);
    return { firstCall: own[0], conversation: describe(row, callIds, signalsOf.get(row.id) ?? []) };
  });
}

/** In the order of their first calls. */
export async function listReportedConversations(
  db: Database,
  project: ProjectScope,
): Promise<ReportedConversation[]> {
  const found = [];
  let after: Position | null = null;
  do {
    const batch = await conversationsAfter(db, project, {}, { after, limit: BATCH_SIZE });
    found.push(...(await describeBatch(db, project.id, batch.rows)));
    after = batch.next;
  } while (after);
  return found
    .sort((a, b) => compareCalls(a.firstCall, b.firstCall))
    .map(({ conversation }) => conversation);
}
