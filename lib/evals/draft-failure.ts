import { asksOf } from "@/lib/model/call";
import { type Expectation, NO_EXPECTATION } from "@/lib/model/evals";
import type { Evidence } from "@/lib/model/grade";
import { cameUpShort, type ReadCall } from "@/lib/model/reading";
import { lastOf, type NonEmpty } from "@/lib/util/collections";

/** A follow-up such as "and who owns it?" means nothing without the asks before it. */
const MAX_ASKS = 5;

interface Grounds {
  rule: string | null;
  evidence: Evidence[];
}

function expectationFrom(blank: Evidence | undefined): Expectation {
  return { ...NO_EXPECTATION, filled: blank?.quote ? [blank.quote] : [] };
}

/** Picks the one call that shows the failure, and what its answer should have had. */
export function draftFailure(
  calls: NonEmpty<ReadCall>,
  citedIds: readonly string[] = [],
  grade?: Grounds,
) {
  const cited = calls.filter(({ id }) => citedIds.includes(id));
  const suspects = cited.length > 0 ? cited : calls;
  const blank = grade?.rule === "blank_field" ? grade.evidence.at(-1) : undefined;
  const withBlank = suspects.find(({ id }) => id === blank?.callId);
  const call = withBlank ?? suspects.find(cameUpShort) ?? suspects.at(-1) ?? lastOf(calls);

  const upToIt = calls.slice(0, calls.indexOf(call) + 1);
  const asks = asksOf(upToIt).length > 0 ? asksOf(upToIt) : asksOf(calls).slice(0, 1);
  const holderOf = (ask: string) => calls.find((candidate) => candidate.ask === ask)?.id ?? [];
  return {
    callId: call.id,
    askCallIds: asks.slice(-MAX_ASKS).flatMap(holderOf),
    server: call.server,
    customer: call.customer,
    expectation: expectationFrom(withBlank && blank),
  };
}
