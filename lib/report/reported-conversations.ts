import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { occurrences, patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { ITS_VARIANT } from "@/lib/counts/occurrence-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { compareCalls } from "@/lib/model/call";
import { isFriction } from "@/lib/model/signals";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";
import { besideTheVerdict } from "@/lib/screens/conversations/conversation-rows";
import { conversationsAfter, type Position } from "@/lib/screens/conversations/conversation-stream";
import { loadSignalsOf, type SignalRow } from "@/lib/screens/tools/friction";
import { distinct, groupBy } from "@/lib/util/collections";

const BATCH_SIZE = 500;

/** Holds no generated id and no clock time, so that two runs on one input can be compared. */
function describe(
  row: ListedConversation,
  callIds: string[],
  signals: SignalRow[],
  patterns: number[],
) {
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
    ...besideTheVerdict(row),
    outcome: row.outcome,
    intent: row.intent,
    persona: row.persona,
    signals: distinct(signals.map(({ kind }) => kind).filter(isFriction)),
    patterns,
  };
}

export type ReportedConversation = ReturnType<typeof describe>;

async function loadStrikes(db: Database, projectId: string, conversationIds: readonly string[]) {
  const { conversationId } = occurrences;
  const rows = await db
    .selectDistinct({ conversationId, patternId: patternVariants.patternId })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .where(and(eq(occurrences.projectId, projectId), isAnyOf(conversationId, conversationIds)));
  return groupBy(rows, (row) => row.conversationId);
}

async function describeBatch(
  db: Database,
  projectId: string,
  rows: ListedConversation[],
  positions: ReadonlyMap<string, number>,
) {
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
  const strikesOf = await loadStrikes(db, projectId, ids);
  return rows.flatMap((row) => {
    const own = callsOf.get(row.id);
    if (!own) return [];
    const callIds = own.map((call) => call.id);
    const patterns = (strikesOf.get(row.id) ?? [])
      .flatMap(({ patternId }) => positions.get(patternId) ?? [])
      .sort((a, b) => a - b);
    const conversation = describe(row, callIds, signalsOf.get(row.id) ?? [], patterns);
    return { firstCall: own[0], conversation };
  });
}

/** In the order of their first calls. Each names its patterns by their positions in `patternIds`. */
export async function listReportedConversations(
  db: Database,
  project: ProjectScope,
  patternIds: readonly string[] = [],
): Promise<ReportedConversation[]> {
  const positions = new Map(patternIds.map((id, position) => [id, position]));
  const found = [];
  let after: Position | null = null;
  do {
    const batch = await conversationsAfter(db, project, {}, { after, limit: BATCH_SIZE });
    found.push(...(await describeBatch(db, project.id, batch.rows, positions)));
    after = batch.next;
  } while (after);
  return found
    .sort((a, b) => compareCalls(a.firstCall, b.firstCall))
    .map(({ conversation }) => conversation);
}
