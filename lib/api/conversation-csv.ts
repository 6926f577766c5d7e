import type { ListedConversation } from "@/lib/screens/conversations/conversation-rows";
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
};
