import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { TableState } from "@/lib/filters/table-state";
import type { FullPattern, Shelf } from "@/lib/fixes/list-patterns";
import { formatScore } from "@/lib/fixes/rank";
import { OWNER_LABELS, PART_LABELS } from "@/lib/model/patterns";
import { formatCount } from "@/lib/util/format";
import { PatternBadges } from "./badges";
import { patternHref, sliceOf } from "./links";
import type { ListView } from "./list-view";
import { FailedCell } from "./pattern-cells";

const NOTHING_FOUND =
  "Patterns appear as calls go wrong or conversations fail. Try fewer filters, or set a judge to find the failures that no call reports.";

const WHEN_EMPTY: Record<Shelf, [title: string, advice: string]> = {
  to_fix: ["Nothing to fix here", NOTHING_FOUND],
  fixed: ["No fixes yet", "Mark a pattern as fixed, and the traffic after it is measured."],
  set_aside: ["Nothing set aside", "Patterns that are expected, or won't be fixed, wait here."],
  all: ["No patterns", NOTHING_FOUND],
};

const FIGURE = { numeric: true, sortFirst: "desc" } as const;

function columnsFor(slice: Slice, { owner }: ListView, timeZone: string): Column<FullPattern>[] {
  const drill = (row: FullPattern, figure: number) => (
    <Drill slice={sliceOf(slice, row.id)} count={figure && row.conversations}>
      {formatCount(figure)}
    </Drill>
  );
  const waste: Column<FullPattern> = {
    ...FIGURE,
    id: "wasted",
    header: "Wasted calls",
    term: "wasted_calls",
    cell: (row) => drill(row, row.wastedCalls),
  };
  const lastAsked: Column<FullPattern> = {
    ...FIGURE,
    id: "last_seen",
    header: "Last asked",
    cell: ({ lastSeen }) => lastSeen && <Time value={lastSeen} timeZone={timeZone} format="date" />,
  };
  const ownerOf = (row: FullPattern) =>
    row.part && row.owner === "engineering"
      ? `${OWNER_LABELS[row.owner]}: ${PART_LABELS[row.part].toLowerCase()}`
      : OWNER_LABELS[row.owner];
  return [
    {
      id: "title",
      header: "Pattern",
      className: "w-full min-w-64",
      cell: (row) => (
        <span className="flex flex-col gap-1 whitespace-normal py-1">
          <span className="wrap-anywhere font-medium">{visibleText(row.title)}</span>
          <PatternBadges pattern={row}>{ownerOf(row)}</PatternBadges>
        </span>
      ),
    },
    {
      ...FIGURE,
      id: "failed",
      header: "Failed",
      term: "users_failed",
      className: "font-semibold",
      cell: (row) => <FailedCell slice={slice} pattern={row} />,
    },
    {
      ...FIGURE,
      id: "conversations",
      header: "Conversations",
      cell: (row) => drill(row, row.conversations),
    },
    { ...FIGURE, id: "customers", header: "Customers", cell: (row) => drill(row, row.customers) },
    {
      ...FIGURE,
      id: "effort",
      header: "Effort",
      term: "effort",
      sortFirst: "asc",
      cell: (row) => row.effort,
    },
    {
      ...FIGURE,
      id: "score",
      header: "Score",
      term: "score",
      cell: (row) => formatScore(row.score),
    },
    {
      ...FIGURE,
      id: "asks",
      header: "Asks",
      term: "distinct_asks",
      cell: (row) => drill(row, row.asks),
    },
    { ...FIGURE, id: "users", header: "Users", cell: (row) => drill(row, row.users) },
    owner === "product" || owner === "customer_success" ? lastAsked : waste,
  ];
}

interface PatternTableProps {
  slice: Slice;
  view: ListView;
  rows: FullPattern[];
  state: TableState;
  paging: { pageSize: number; total: number };
  timeZone: string;
}

export function PatternTable({ slice, view, timeZone, ...table }: PatternTableProps) {
  const [title, advice] = WHEN_EMPTY[view.shelf];
  return (
    <DataTable
      {...table}
      label="Patterns"
      columns={columnsFor(slice, view, timeZone)}
      rowKey={(row) => row.id}
      rowHref={(row) => patternHref(slice, row.id)}
      empty={<EmptyState title={title}>{advice}</EmptyState>}
    />
  );
}
