import type { ReactNode } from "react";
import { Drill } from "@/components/charts/drill";
import { SatisfactionCell } from "@/components/charts/satisfaction-cell";
import { exportHref, narrow, type Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatShare } from "@/lib/counts/wording";
import { pageWithin, type TableState } from "@/lib/filters/table-state";
import { sortTools, type ToolRow, type ToolSort } from "@/lib/screens/tools/tool-list";
import { distinct } from "@/lib/util/collections";
import { formatBytes, formatCount, formatDuration, NO_VALUE } from "@/lib/util/format";
import { toolHref } from "./links";

const orDash = (value: number | null, format: (value: number) => string) =>
  value === null ? NO_VALUE : format(value);

type Figure = [id: ToolSort, header: string, cell: (row: ToolRow) => ReactNode];

function columnsFor(slice: Slice, showsServer: boolean): Column<ToolRow>[] {
  const its = ({ server, tool }: ToolRow) =>
    narrow(slice, { tool, server: server ?? slice.filters.server });
  const gave = (row: ToolRow, what: "error" | "nothing", count: number) => (
    <Drill slice={its(row)} only={{ gave: `${what}:${row.tool}` }} count={count} countsCalls>
      {formatShare(count, row.calls)}
    </Drill>
  );
  const figures: Figure[] = [
    [
      "calls",
      "Calls",
      (row) => (
        <Drill slice={its(row)} count={row.tally.conversations}>
          {formatCount(row.calls)}
        </Drill>
      ),
    ],
    ["errors", "Errors", (row) => gave(row, "error", row.errors)],
    ["empties", "Empty", (row) => gave(row, "nothing", row.empties)],
    ["latency", "Mean time", (row) => orDash(row.meanMs, formatDuration)],
    [
      "size",
      "Mean size",
      (row) => orDash(row.meanBytes, (bytes) => formatBytes(Math.round(bytes))),
    ],
    [
      "satisfaction",
      "Satisfaction",
      (row) => <SatisfactionCell slice={its(row)} tally={row.tally} />,
    ],
    [
      "friction",
      "With friction",
      (row) => (
        <Drill
          slice={its(row)}
          only={{ signal: `friction:${row.tool}` }}
          count={row.withFriction}
        />
      ),
    ],
    ["wasted", "Wasted calls", (row) => formatCount(row.wastedCalls)],
  ];
  const name = ({ server, tool }: ToolRow) => (
    <span className="wrap-anywhere">
      {nameText(tool)}
      {showsServer && server !== null && (
        <span className="block font-normal text-muted text-xs">{nameText(server)}</span>
      )}
    </span>
  );
  return [
    { id: "tool", header: "Tool", className: "min-w-40", cell: name },
    ...figures.map(
      ([id, header, cell]): Column<ToolRow> => ({
        id,
        header,
        cell,
        numeric: true,
        sortFirst: id === "satisfaction" ? "asc" : "desc",
      }),
    ),
  ];
}

const PAGE_SIZE = 25;

interface ToolTableProps {
  slice: Slice;
  rows: readonly ToolRow[];
  state: TableState<ToolSort>;
}

export function ToolTable({ slice, rows, state }: ToolTableProps) {
  const page = pageWithin(rows.length, PAGE_SIZE, state.page);
  return (
    <DataTable
      label="Tools"
      columns={columnsFor(slice, distinct(rows.map(({ server }) => server)).length > 1)}
      rows={sortTools(rows, state).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
      rowKey={({ server, tool }) => JSON.stringify([server, tool])}
      rowHref={(row) => toolHref(slice, row)}
      state={{ ...state, page }}
      paging={{ pageSize: PAGE_SIZE, total: rows.length }}
      csvHref={exportHref(slice, "tools", { sort: state.sort, order: state.order })}
    />
  );
}
