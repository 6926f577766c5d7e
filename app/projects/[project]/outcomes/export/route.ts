import { sessionRoute } from "@/app/_access/routes";
import { parseFilters } from "@/lib/analytics/filters";
import { loadIntentTallies } from "@/lib/analytics/intent-tallies";
import { groupByOutcome } from "@/lib/analytics/outcome-groups";
import { matrixRows, parseOutcomeTableState } from "@/lib/analytics/outcome-rows";
import { csvResponse } from "@/lib/api/csv";
import { INTENT_COLUMNS } from "@/lib/api/tally-csv";

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const { sort, order } = parseOutcomeTableState(nextUrl.searchParams);
  const tallies = await loadIntentTallies(db, project, parseFilters(nextUrl.searchParams));
  const matrix = groupByOutcome(tallies, { sort, descending: order === "desc" });
  // Without the outcomes' subtotals, a column adds up to the whole.
  const rows = matrixRows(matrix).filter(({ kind }) => kind !== "outcome");
  return csvResponse(`${project.slug}-outcomes.csv`, INTENT_COLUMNS, rows);
});
