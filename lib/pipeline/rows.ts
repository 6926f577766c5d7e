import type { ConversationRow, conversationDigests, Step } from "@/db/schema/conversations";
import { outlineOf } from "@/lib/conversations/outline";
import { PENDING } from "@/lib/conversations/reopen";
import { asksOf } from "@/lib/model/call";
import { hidesError, type ReadCall } from "@/lib/model/reading";
import { RESULT_TABLE } from "@/lib/model/results";
import { withoutReports } from "@/lib/model/signals";
import { distinct, type NonEmpty } from "@/lib/util/collections";
import { searchTerms } from "@/lib/util/text";
import type { Assessed } from "./assess";
import { placeWithJudge } from "./place-with-judge";

/** A tsvector holds at most 1 MB. */
const MAX_SEARCH_TERMS = 2_000;

type Standing = Pick<ConversationRow, keyof typeof PENDING>;

function standingOf({ grade: ruling, judgeGrade, unmeasurableReason }: Assessed): Standing {
  if (!ruling) return { ...PENDING, verdict: "unmeasurable", unmeasurableReason };
  const grade = ruling.result ? ruling : (judgeGrade ?? ruling);
  if (!grade.result) return { ...PENDING, verdict: "undecided", gradeId: grade.id };
  return {
    verdict: RESULT_TABLE[grade.result].verdict,
    unmeasurableReason: null,
    result: grade.result,
    gradedBy: grade.gradedBy,
    gradeId: grade.id,
  };
}

/**
 * `sources` are the conversations that its calls came from. While one of them has yet to go quiet,
 * this one waits with it.
 */
export function conversationRow(
  assessed: Assessed,
  sources: NonEmpty<ConversationRow>,
  now: Date,
): ConversationRow {
  const kept = sources.find((source) => source.id === assessed.id);
  const restless = sources.find(({ dueAt }) => dueAt !== null && dueAt > now);
  return {
    projectId: sources[0].projectId,
    id: assessed.id,
    ...outlineOf(assessed.calls),
    // Only now are the envelopes open, in which a flag may have been hidden.
    failedCallCount: assessed.readCalls.filter(({ reading }) => reading.isReported).length,
    hiddenErrorCount: assessed.readCalls.filter(hidesError).length,
    emptyCallCount: assessed.readCalls.filter(({ reading }) => reading.gave === "nothing").length,
    ...(restless ? PENDING : standingOf(assessed)),
    ...placeWithJudge(assessed, kept),
    revisionId: assessed.revisionId,
    sittingStartedAt: assessed.sittingStartedAt,
    intentId: kept?.intentId ?? null,
    persona: kept?.persona ?? null,
    classifiedUnder: null,
    examinedUnder: null,
    examinedGradeId: null,
    dueAt: restless?.dueAt ?? null,
    waitingSince: restless?.waitingSince ?? null,
    setAside: false,
    lastReceivedAt: new Date(Math.max(...sources.map((row) => row.lastReceivedAt.getTime()))),
  };
}

function repeats({ server, tool }: Step, before: Step | undefined): boolean {
  return tool === before?.tool && server === before.server;
}

function stepsOf(calls: readonly ReadCall[]): Step[] {
  const steps = withoutReports(calls).map(({ server, tool }) => ({ server, tool }));
  return steps.filter((step, index) => !repeats(step, steps[index - 1]));
}

export function digestRow(
  projectId: string,
  { id, calls, readCalls, grade, judgeGrade, soughtKeys }: Assessed,
): typeof conversationDigests.$inferInsert {
  const [{ customer, user, outcomeId }] = calls;
  const names = calls.flatMap(({ tool, server, client }) => [tool, server, client]);
  const reasons = [grade?.reason, judgeGrade?.reason];
  const text = [customer, user, outcomeId, ...distinct(names), ...reasons, ...asksOf(calls)].join(
    " ",
  );
  return {
    projectId,
    conversationId: id,
    steps: stepsOf(readCalls),
    terms: searchTerms(text).slice(0, MAX_SEARCH_TERMS).join(" "),
    soughtKeys: soughtKeys.length > 0 ? soughtKeys : null,
  };
}
