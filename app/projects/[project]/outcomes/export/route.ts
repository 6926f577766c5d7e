import { sessionRoute } from "@/app/_access/routes";
import { csvResponse } from "@/lib/api/csv";
import { INTENT_COLUMNS } from "@/lib/api/csv-columns";
import { loadIntentTallies } from "@/lib/counts/intent-tallies";
import { parseFilters } from "@/lib/filters/filters";
import { groupByOutcome } from "@/lib/screens/outcomes/outcome-groups";
import { matrixRows, parseOutcomeTableState } from "@/lib/screens/outcomes/outcome-rows";

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const { sort, order } = parseOutcomeTableState(nextUrl.searchParams);
  const tallies = await loadIntentTallies(db, project, parseFilters(nextUrl.searchParams));
  const matrix = groupByOutcome(tallies, { sort, descending: order === "desc" });
  // Without the outcomes' subtotals, a column adds up to the whole.
  const rows = matrixRows(matrix).filter(({ kind }) => kind !== "outcome");
  return csvResponse(`${project.slug}-outcomes.csv`, INTENT_COLUMNS, rows);
});
