import { sessionRoute } from "@/app/_access/routes";
import { type CsvColumns, csvResponse } from "@/lib/api/csv";
import { satisfaction } from "@/lib/counts/rates";
import { parseFilters } from "@/lib/filters/filters";
import {
  loadToolRows,
  parseToolTableState,
  sortTools,
  type ToolRow,
} from "@/lib/screens/tools/tool-list";

const COLUMNS: CsvColumns<ToolRow> = {
  server: (row) => row.server,
  tool: (row) => row.tool,
  calls: (row) => row.calls,
  conversations: (row) => row.tally.conversations,
  errors: (row) => row.errors,
  empties: (row) => row.empties,
  mean_ms: (row) => row.meanMs,
  mean_bytes: (row) => row.meanBytes,
  satisfaction: (row) => satisfaction(row.tally),
  conversations_with_friction: (row) => row.withFriction,
  wasted_calls: (row) => row.wastedCalls,
  wasted_bytes: (row) => row.wastedBytes,
  errors_under_clean_status: (row) => row.hiddenErrors,
  cancelled: (row) => row.cancelled,
  unclear: (row) => row.unclear,
};

export const GET = sessionRoute("viewer", async ({ nextUrl }, { db, project }) => {
  const rows = await loadToolRows(db, project, parseFilters(nextUrl.searchParams));
  const state = parseToolTableState(nextUrl.searchParams);
  return csvResponse(`${project.slug}-tools.csv`, COLUMNS, sortTools(rows, state));
});
