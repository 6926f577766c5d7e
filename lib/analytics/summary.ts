import { and, eq, gt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { UnmeasurableReason } from "@/lib/model/measurability";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { countConversations, sumOverConversations, tallyColumns } from "./tally-sql";

export interface Summary extends Tally {
  /** The calls of the matching conversations. */
  calls: number;
  /** Calls whose own trace reports a failure. */
  failedCalls: number;
  /** Conversations that hold such a call. */
  withFailedCalls: number;
  /** Failed conversations in which no call reports a failure. */
  cleanFailures: number;
  unmeasurableBecause: Record<UnmeasurableReason, number>;
}

const countUnmeasurable = (reason: UnmeasurableReason) =>
  countConversations(
    and(eq(conversations.verdict, "unmeasurable"), eq(conversations.unmeasurableReason, reason)),
  );

export async function summarize(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Summary> {
  const [summary] = await db
    .select({
      ...tallyColumns(),
      calls: sumOverConversations(conversations.callCount),
      failedCalls: sumOverConversations(conversations.failedCallCount),
      withFailedCalls: countConversations(gt(conversations.failedCallCount, 0)),
      cleanFailures: countConversations(
        and(eq(conversations.verdict, "fail"), eq(conversations.failedCallCount, 0)),
      ),
      unmeasurableBecause: {
        no_ask: countUnmeasurable("no_ask"),
        no_output: countUnmeasurable("no_output"),
        no_ask_or_output: countUnmeasurable("no_ask_or_output"),
      },
    })
    .from(conversations)
    .where(matching(project, filters));
  if (!summary) throw new Error("An aggregate without groups returned no row.");
  return summary;
}
