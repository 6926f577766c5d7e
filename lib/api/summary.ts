import { z } from "zod";
import type { Database } from "@/db/client";
import type { ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters } from "@/lib/analytics/filters";
import { summarize } from "@/lib/analytics/summary";

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

export const summarySchema = z.object({
  calls: count,
  conversations: count.describe("measurable + unmeasurable + pending."),
  measurable: count.describe("pass + partial + fail + undecided."),
  unmeasurable: count.describe("Conversations without an ask, or without an output."),
  pending: count.describe("Conversations that wait to be graded."),
  pass: count,
  partial: count,
  fail: count,
  undecided: count.describe("The rules abstained, and no judge has answered."),
  corrected: z
    .object({ rate: share, lower: share, upper: share, labels: count })
    .nullable()
    .describe("The satisfied share, anchored to reviewers' labels, with its 95% interval."),
});

export type ApiSummary = z.infer<typeof summarySchema>;

export async function readSummary(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<ApiSummary> {
  // Parsing drops the figures that only the screens use.
  return summarySchema.parse({ ...(await summarize(db, project, filters)), corrected: null });
}
