import { and, eq, not, sql, sum } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { UnmeasurableReason } from "@/lib/model/measurability";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { ALIKE, TRAITS, tallyColumns, total } from "./tally-sql";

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

export async function summarize(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Summary> {
  const { callCount, failedCallCount, unmeasurableReason } = conversations;
  const alike = db
    .select({
      ...ALIKE,
      unmeasurableReason,
      isClean: sql`${failedCallCount} = 0`.as("is_clean"),
      calls: sum(callCount).as("calls"),
      failedCalls: sum(failedCallCount).as("failed_calls"),
    })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(...TRAITS, unmeasurableReason, sql`is_clean`)
    .as("alike");
  const countUnmeasurable = (reason: UnmeasurableReason) =>
    total(alike.size, and(eq(alike.verdict, "unmeasurable"), eq(alike.unmeasurableReason, reason)));

  const [summary] = await db
    .select({
      ...tallyColumns(alike),
      calls: total(alike.calls),
      failedCalls: total(alike.failedCalls),
      withFailedCalls: total(alike.size, not(alike.isClean)),
      cleanFailures: total(alike.size, and(eq(alike.verdict, "fail"), alike.isClean)),
      unmeasurableBecause: {
        no_ask: countUnmeasurable("no_ask"),
        no_output: countUnmeasurable("no_output"),
        no_ask_or_output: countUnmeasurable("no_ask_or_output"),
      },
    })
    .from(alike);
  if (!summary) throw new Error("An aggregate without groups returned no row.");
  return summary;
}
