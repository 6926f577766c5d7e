import { formatShare } from "@/lib/counts/wording";
import { cutNotice, figure } from "@/lib/report/cells";
import { type ReportSubject, type Section, TOP_ROWS } from "@/lib/report/section";
import { loadToolRows, sortTools } from "@/lib/screens/tools/tool-list";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { describeChange } from "@/lib/signals/drift/features";
import { formatBytes, formatCount, formatTime } from "@/lib/util/format";

export async function toolsSection({ db, project }: ReportSubject): Promise<Section | null> {
  const tools = sortTools(await loadToolRows(db, project, {}), { sort: "wasted", order: "desc" });
  if (tools.length === 0) return null;
  const drifts = (await listDrifts(db, project.id))
    .filter(({ hasEnded }) => !hasEnded)
    .slice(0, TOP_ROWS);
  return {
    title: "Which tools waste the agents' turns?",
    sentences: [
      ...drifts.map(
        (drift) =>
          `Since ${formatTime(drift.since, project.timeZone, "date")}, ${drift.tool} ${describeChange(drift, `“${drift.field}”`)}.`,
      ),
      ...cutNotice(tools.length, "tools"),
    ],
    table: {
      columns: [
        { heading: "Tool" },
        ...["Calls", "Errors", "Empty", "Wasted calls", "Wasted output"].map((heading) =>
          figure(heading),
        ),
      ],
      rows: tools
        .slice(0, TOP_ROWS)
        .map(({ tool, calls, errors, empties, wastedCalls, wastedBytes }) => [
          tool,
          formatCount(calls),
          formatShare(errors, calls),
          formatShare(empties, calls),
          formatCount(wastedCalls),
          formatBytes(wastedBytes),
        ]),
    },
  };
}
