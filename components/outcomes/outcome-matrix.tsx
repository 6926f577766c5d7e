import { Count, type Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { SatisfactionCell } from "@/components/charts/satisfaction-cell";
import { ShapeCell } from "@/components/charts/shape-cell";
import { exportHref, narrow, type Slice } from "@/components/charts/slice";
import { nameText } from "@/components/conversations/visible-text";
import { cn } from "@/components/ui/cn";
import { STAGE_COLORS, tint } from "@/components/ui/colors";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Term } from "@/components/ui/term";
import {
  decidedIn,
  isMostlyUndecided,
  isSmallSample,
  SMALL_SAMPLE,
  stageShare,
} from "@/lib/counts/rates";
import { formatShare } from "@/lib/counts/wording";
import { STAGES, type Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import type { MatrixPage, MatrixRow } from "@/lib/screens/outcomes/outcome-rows";
import { formatCount, formatPercent, NO_VALUE } from "@/lib/util/format";

/** The scale is fixed, so that a shade means the same under any filter. */
const HOTTEST_SHARE = 0.4;
/** Text keeps its contrast up to the strongest, in both themes. */
const STRENGTH = { weakest: 0.06, strongest: 0.45 };

const CELL = "flex h-8 min-w-18 items-center justify-end gap-1.5 whitespace-nowrap rounded px-2";

function shade(stage: Stage, share: number): string {
  const heat = Math.min(share / HOTTEST_SHARE, 1);
  const strength = STRENGTH.weakest + heat * (STRENGTH.strongest - STRENGTH.weakest);
  return tint(STAGE_COLORS[stage], strength);
}

/** The failures of one row at one stage. A small sample shows its count alone, unshaded. */
function HeatCell({ slice, tally, stage }: Tallied & { stage: Stage }) {
  const count = tally[stage];
  const share = stageShare(tally, stage);
  if (count === 0 || share === null) {
    return <span className={cn(CELL, "text-muted")}>{decidedIn(tally) > 0 ? 0 : NO_VALUE}</span>;
  }

  const link = { slice, only: { stage }, count };
  if (isSmallSample(tally)) {
    const style = { borderColor: tint(STAGE_COLORS[stage], STRENGTH.strongest) };
    return <Drill {...link} className={cn(CELL, "border border-dashed")} style={style} />;
  }
  return (
    <Drill {...link} className={CELL} style={{ backgroundColor: shade(stage, share) }}>
      <span className="font-medium">
        {isMostlyUndecided(tally) && share >= 0.005 && "≥"}
        {formatPercent(share)}
      </span>{" "}
      <span className="font-normal text-xs">({formatCount(count)})</span>
    </Drill>
  );
}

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
