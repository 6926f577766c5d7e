import { Count, type Tallied } from "@/components/charts/count";
import { SatisfactionCell } from "@/components/charts/satisfaction-cell";
import { ShapeCell } from "@/components/charts/shape-cell";
import { exportHref, narrow, type Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { cn } from "@/components/ui/cn";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Term } from "@/components/ui/term";
import { isMostlyUndecided, SMALL_SAMPLE } from "@/lib/counts/rates";
import { formatShare } from "@/lib/counts/wording";
import { STAGES } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import type { MatrixPage, MatrixRow } from "@/lib/screens/outcomes/outcome-rows";
import { HeatCell } from "./heat-cell";

type Row = MatrixRow & Tallied;

function NameCell({ kind, outcome, name }: Row) {
  if (kind === "unclassified") return <Term name="unclassified">{name}</Term>;
  return (
    <span className={cn("wrap-anywhere block", kind === "intent" ? "pl-3" : "font-semibold")}>
      {kind === "intent" && <span className="sr-only">{outcome} › </span>}
      {nameText(name)}
    </span>
  );
}

function columnsFor(conversations: number): Column<Row>[] {
  return [
    {
      id: "name",
      header: "Outcome › intent",
      term: "outcome",
      sortFirst: "asc",
      className: "min-w-36 sm:min-w-48",
      cell: NameCell,
    },
    {
      id: "conversations",
      header: "Volume",
      term: "conversation",
      sortFirst: "desc",
      numeric: true,
      className: "whitespace-nowrap",
      cell: ({ slice, tally }) => (
        <>
          <Count slice={slice} tally={tally} of="conversations" className="font-medium" />
          <span className="inline-block w-9 text-muted text-xs">
            {formatShare(tally.conversations, conversations)}
          </span>
        </>
      ),
    },
    {
      id: "satisfaction",
      header: "Satisfaction",
      term: "satisfaction",
      sortFirst: "asc",
      numeric: true,
      className: "py-1",
      cell: ({ slice, tally }) => <SatisfactionCell slice={slice} tally={tally} />,
    },
    ...STAGES.map(
      (stage): Column<Row> => ({
        id: stage,
        header: STAGE_LABELS[stage],
        term: `stage_${stage}`,
        sortFirst: "desc",
        numeric: true,
        className: "w-24 [td]:px-0.5 [td]:py-0.5",
        cell: ({ slice, tally }) => <HeatCell slice={slice} tally={tally} stage={stage} />,
      }),
    ),
    {
      id: "shape",
      header: "Failures",
      term: "failure_shape",
      className: "min-w-32 text-xs",
      cell: ({ tally }) => <ShapeCell tally={tally} />,
    },
  ];
}

interface OutcomeMatrixProps {
  slice: Slice;
  page: MatrixPage;
  /** On all pages. */
  conversations: number;
}

export function OutcomeMatrix({ slice, page, conversations }: OutcomeMatrixProps) {
  const { rows, state, pageSize, total } = page;
  return (
    <div className="min-w-0 space-y-2">
      <DataTable
        label="Outcomes"
        columns={columnsFor(conversations)}
        rows={rows.map((row) => ({ ...row, slice: narrow(slice, row.only) }))}
        rowKey={({ only }) => JSON.stringify(only)}
        rowClassName={({ kind }) => (kind === "intent" ? undefined : "bg-subtle/70")}
        state={state}
        paging={{ pageSize, total }}
        csvHref={exportHref(slice, "outcomes", { sort: state.sort, order: state.order })}
      />
      <p className="text-muted text-xs">
        A cell is the share of a row’s <Term name="decided" /> conversations that failed at that{" "}
        <Term name="stage" />, with their number. A dashed cell has the number alone, as under{" "}
        {SMALL_SAMPLE} are decided.
        {rows.some(({ tally }) => isMostlyUndecided(tally)) &&
          " Where most are undecided, ≥ marks the least that the share can be."}
      </p>
    </div>
  );
}
