import { SearchX } from "lucide-react";
import { ChangeCell, describeComparison } from "@/components/charts/change";
import { Count, type Tallied } from "@/components/charts/count";
import { SegmentLegend } from "@/components/charts/legend";
import { SatisfactionCell } from "@/components/charts/satisfaction-cell";
import { failureSegments } from "@/components/charts/segments";
import { ShapeCell } from "@/components/charts/shape-cell";
import { exportHref, narrow, type Slice } from "@/components/charts/slice";
import { StackedBar } from "@/components/charts/stacked-bar";
import { cn } from "@/components/ui/cn";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import type { Comparison } from "@/lib/counts/comparison";
import { decidedIn, isSmallSample, unservedIn } from "@/lib/counts/rates";
import { addTallies } from "@/lib/counts/tally";
import { encodeName } from "@/lib/filters/filters";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import { CUSTOMER_SEARCH, type CustomerRanking } from "@/lib/screens/customers/customer-ranking";
import { formatCount, NO_VALUE } from "@/lib/util/format";
import { customerHref, customerName } from "./customer-name";

function NameCell({ customer }: CustomerRow) {
  return (
    <span className={cn("wrap-anywhere", customer === null && "font-normal text-muted italic")}>
      {customerName(customer)}
    </span>
  );
}

function FailedCell(props: Tallied) {
  const { tally } = props;
  // With nothing decided, a zero would read as good news.
  const showsFailed = tally.fail > 0 || (decidedIn(tally) > 0 && tally.likely_failed === 0);
  return (
    <>
      {showsFailed && <Count {...props} of="fail" className="font-medium" />}
      {tally.likely_failed > 0 && (
        <Count {...props} of="likely_failed" className="block whitespace-nowrap text-muted">
          {showsFailed && "+ "}
          {formatCount(tally.likely_failed)} likely
        </Count>
      )}
      {!showsFailed && tally.likely_failed === 0 && <span className="text-muted">{NO_VALUE}</span>}
    </>
  );
}

function FailureModes({ slice, tally, longest }: Tallied & { longest: number }) {
  return (
    <div className="space-y-1 text-xs">
      {unservedIn(tally) > 0 && (
        <StackedBar
          slice={slice}
          segments={failureSegments(tally)}
          total={longest}
          smallSample={isSmallSample(tally)}
        />
      )}
      <p>
        <ShapeCell tally={tally} />
      </p>
    </div>
  );
}

function changeColumn(slice: Slice, comparison: Comparison): Column<CustomerRow> {
  return {
    id: "change",
    header: "Change",
    term: "satisfaction_change",
    sortFirst: "asc",
    numeric: true,
    cell: (row) => (
      <ChangeCell
        {...row}
        slice={narrow(slice, { customer: row.customer })}
        comparison={comparison}
      />
    ),
  };
}

function columnsFor(slice: Slice, { rows, comparison }: CustomerRanking): Column<CustomerRow>[] {
  const longest = Math.max(...rows.map(({ tally }) => tally.fail + tally.likely_failed));
  const its = ({ customer, tally }: CustomerRow) => ({ slice: narrow(slice, { customer }), tally });
  return [
    { id: "customer", header: "Customer", sortFirst: "asc", className: "min-w-32", cell: NameCell },
    {
      id: "failed",
      header: "Failed",
      term: "fail",
      sortFirst: "desc",
      numeric: true,
      cell: (row) => <FailedCell {...its(row)} />,
    },
    {
      id: "modes",
      header: "Where they failed",
      term: "failure_shape",
      className: "w-1/3 min-w-36",
      cell: (row) => <FailureModes {...its(row)} longest={longest} />,
    },
    {
      id: "conversations",
      header: "Conversations",
      sortFirst: "desc",
      numeric: true,
      cell: (row) => <Count {...its(row)} of="conversations" />,
    },
    {
      id: "satisfaction",
      header: "Satisfaction",
      term: "satisfaction",
      sortFirst: "asc",
      numeric: true,
      cell: (row) => <SatisfactionCell {...its(row)} />,
    },
    ...(comparison ? [changeColumn(slice, comparison)] : []),
  ];
}

export function CustomerTable({ slice, ranking }: { slice: Slice; ranking: CustomerRanking }) {
  const { rows, total, pageSize, state, comparison } = ranking;
  const { sort, order, search } = state;
  return (
    <div className="min-w-0 space-y-2">
      <div className="flex flex-wrap justify-between gap-x-8 gap-y-1">
        <SegmentLegend segments={failureSegments(addTallies(rows.map(({ tally }) => tally)))} />
        {comparison && (
          <p className="text-muted text-xs">Change: {describeComparison(comparison)}.</p>
        )}
      </div>
      <DataTable
        label="Customers"
        columns={columnsFor(slice, ranking)}
        rows={rows}
        rowKey={({ customer }) => encodeName(customer)}
        rowHref={({ customer }) => customerHref(slice, customer)}
        state={state}
        paging={{ pageSize, total }}
        csvHref={exportHref(slice, "customers", { sort, order, [CUSTOMER_SEARCH]: search })}
        empty={
          <EmptyState icon={SearchX} title="No customer has such a name">
            Try a part of the name, or fewer filters.
          </EmptyState>
        }
      />
    </div>
  );
}
