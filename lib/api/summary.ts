import { z } from "zod";
import type { Database } from "@/db/client";
import { satisfaction } from "@/lib/counts/rates";
import { summarize } from "@/lib/counts/summary";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { loadCorrectedRate } from "@/lib/screens/calibration/corrected-rate";

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

export const summarySchema = z.object({
  calls: count,
  calls_reporting_failure: count.describe("By a status, a flag or an error field."),
  calls_giving_error: count.describe("Those, and the calls whose response is an error."),
  calls_giving_nothing: count.describe("No rows, no matches, or a hollow body."),
  conversations: count.describe("measurable + unmeasurable + pending."),
  measurable: count.describe("pass + partial + fail + undecided."),
  unmeasurable: count.describe("Conversations without an ask, or without an output."),
  pending: count.describe("Conversations that wait to be graded."),
  pass: count,
  partial: count,
  fail: count,
  undecided: count.describe("No reviewer, judge or rule has given a verdict."),
  likely_served: count.describe("Of the undecided, going by the estimate."),
  likely_failed: count,
  by_reviewer: count.describe("Verdicts that a reviewer gave."),
  by_judge: count,
  satisfaction: share
    .nullable()
    .describe("Of the measurable. One without a verdict counts by its chance."),
  corrected: z
    .object({
      rate: share,
      lower: share,
      upper: share,
      labels: count,
      from: z.iso.date().describe("The first day of the period that the labels were drawn from."),
      to: z.iso.date().describe("Its last day."),
      projected: z.literal(false).default(false).describe("Labels speak only for their own slice."),
      simulated: z.boolean().describe("The labels are simulated, and not people's."),
    })
    .nullable()
    .describe("The satisfied share, anchored to reviewers' labels, with its 95% interval."),
});

export type ApiSummary = z.infer<typeof summarySchema>;

export async function readSummary(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<ApiSummary> {
  const corrected = await loadCorrectedRate(db, project, filters);
  const summary = await summarize(db, project, filters);
  const rate = satisfaction(summary);
  // Parsing drops the figures that only the screens use.
  return summarySchema.parse({
    ...summary,
    calls_reporting_failure: summary.failedCalls,
    calls_giving_error: summary.failedCalls + summary.hiddenErrors,
    calls_giving_nothing: summary.emptyCalls,
    satisfaction: rate === null ? null : Number(rate.toFixed(4)),
    corrected,
  });
}
