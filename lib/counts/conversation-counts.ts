import { and, count, eq, not, sql, sum } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { dailyConversations } from "@/db/schema/daily-counts";
import type { UnmeasurableReason } from "@/lib/model/measurability";
import { dailyCount } from "./daily-count";
import { ALIKE, TRAITS, tallyColumns, total } from "./tally-sql";

const { customer, client, persona, intentId, judgeVersion } = conversations;

export const CONVERSATION_COUNTS = dailyCount({
  table: dailyConversations,
  dimensions: { customer, client, persona, intentId, judgeVersion },
  breakdowns: [["client", "persona", "judgeVersion"], ["intentId"], ["customer"]],
  count(db, keys, where) {
    const { callCount, failedCallCount, askCallId, outcomeId, unmeasurableReason } = conversations;
    const rows = db
      .select({
        ...keys,
        ...ALIKE,
        unmeasurableReason,
        isClean: sql`${failedCallCount} = 0`.as("is_clean"),
        calls: sum(callCount).as("calls"),
        failedCalls: sum(failedCallCount).as("failed_calls"),
        hiddenErrors: sum(conversations.hiddenErrorCount).as("hidden_errors"),
        emptyCalls: sum(conversations.emptyCallCount).as("empty_calls"),
        withAsk: count(askCallId).as("with_ask"),
        withOutcomeId: count(outcomeId).as("with_outcome_id"),
      })
      .from(conversations)
      .where(where)
      .groupBy(...Object.values(keys), ...TRAITS, unmeasurableReason, sql`is_clean`)
      .as("alike");
    const unmeasurable = (reason: UnmeasurableReason) =>
      total(rows.size, and(eq(rows.verdict, "unmeasurable"), eq(rows.unmeasurableReason, reason)));
    const figures = {
      ...tallyColumns(rows),
      calls: total(rows.calls),
      failedCalls: total(rows.failedCalls),
      hiddenErrors: total(rows.hiddenErrors),
      emptyCalls: total(rows.emptyCalls),
      withFailedCalls: total(rows.size, not(rows.isClean)),
      cleanFailures: total(rows.size, and(eq(rows.verdict, "fail"), rows.isClean)),
      cleanLikelyFailures: total(rows.size, and(eq(rows.likely, "failed"), rows.isClean)),
      withAsk: total(rows.withAsk),
      withOutcomeId: total(rows.withOutcomeId),
      noAsk: unmeasurable("no_ask"),
      noOutput: unmeasurable("no_output"),
      noAskOrOutput: unmeasurable("no_ask_or_output"),
    };
    return { rows, figures };
  },
});
