import type { Comparison } from "@/lib/counts/comparison";
import { failureShape } from "@/lib/counts/failure-shape";
import { decidedIn, satisfaction, satisfactionRange } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { COUNT_KEYS } from "@/lib/model/tally-keys";
import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import type { MatrixRow } from "@/lib/screens/outcomes/outcome-rows";
import type { CsvColumns } from "./csv";

/** Named as in the API, so that a script can read either. */
export const CONVERSATION_COLUMNS: CsvColumns<ListedConversation> = {
  id: (row) => row.id,
  started_at: (row) => row.startedAt,
  ended_at: (row) => row.endedAt,
  ask: (row) => row.ask,
  verdict: (row) => row.verdict,
  result: (row) => row.result,
  stage: (row) => row.stage,
  reason: (row) => row.reason,
  graded_by: (row) => row.gradedBy,
  unmeasurable_reason: (row) => row.unmeasurableReason,
  outcome: (row) => row.outcome,
  intent: (row) => row.intent,
  persona: (row) => row.persona,
  customer: (row) => row.customer,
  user: (row) => row.user,
  client: (row) => row.client,
  servers: (row) => row.servers.join(", "),
  call_count: (row) => row.callCount,
  failed_call_count: (row) => row.failedCallCount,
  outcome_id: (row) => row.outcomeId,
  inferred: (row) => row.outcomeId === null,
  likely: (row) => row.estimate?.likely ?? null,
  chance: (row) => row.estimate?.chance ?? null,
  likely_because: (row) => row.estimate?.reasons.join("; ") ?? null,
  grader: (row) => row.grader,
  grader_result: (row) => row.graderResult,
};

interface Counted {
  tally: Tally;
}

const rounded = (share: number | null = null) => (share === null ? null : Number(share.toFixed(4)));

const TALLY_COLUMNS: CsvColumns<Counted> = {
  ...Object.fromEntries(COUNT_KEYS.map((key) => [key, (row: Counted) => row.tally[key]])),
  satisfaction: ({ tally }) => rounded(satisfaction(tally)),
  satisfaction_at_least: ({ tally }) => rounded(satisfactionRange(tally)?.lower),
  satisfaction_at_most: ({ tally }) => rounded(satisfactionRange(tally)?.upper),
  failure_shape: ({ tally }) => failureShape(tally).kind,
};

const BASIS_COLUMNS: CsvColumns<Counted> = {
  likely_served: ({ tally }) => tally.likely_served,
  likely_failed: ({ tally }) => tally.likely_failed,
  by_reviewer: ({ tally }) => tally.by_reviewer,
  by_judge: ({ tally }) => tally.by_judge,
};

export const INTENT_COLUMNS: CsvColumns<MatrixRow> = {
  outcome: (row) => row.outcome,
  intent: (row) => (row.kind === "intent" ? row.name : null),
  intent_id: (row) => row.only.intent ?? null,
  ...TALLY_COLUMNS,
  ...BASIS_COLUMNS,
};

function periodColumns(
  period: keyof Comparison,
  comparison: Comparison | null,
): CsvColumns<CustomerRow> {
  return {
    [`${period}_from`]: () => comparison?.[period].from ?? null,
    [`${period}_to`]: () => comparison?.[period].to ?? null,
    [`${period}_decided`]: (row) => decidedIn(row[period]),
    [`${period}_satisfaction`]: (row) => rounded(satisfaction(row[period])),
  };
}

export function customerColumns(comparison: Comparison | null): CsvColumns<CustomerRow> {
  return {
    customer: (row) => row.customer,
    ...TALLY_COLUMNS,
    ...periodColumns("previous", comparison),
    ...periodColumns("current", comparison),
    change: (row) => rounded(row.change?.difference),
    change_beyond_chance: (row) => row.change?.isClear ?? null,
    ...BASIS_COLUMNS,
  };
}
