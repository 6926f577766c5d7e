import { Count, type Tallied } from "@/components/charts/count";
import { SegmentLegend } from "@/components/charts/legend";
import { stageSegments } from "@/components/charts/segments";
import { ShapeCell } from "@/components/charts/shape-cell";
import type { Slice } from "@/components/charts/slice";
import { StackedBar } from "@/components/charts/stacked-bar";
import { Stat } from "@/components/charts/stat";
import { Headline } from "@/components/overview/headline";
import { Term } from "@/components/ui/term";
import type { Comparison } from "@/lib/counts/comparison";
import { decidedIn, SMALL_SAMPLE, satisfactionChange } from "@/lib/counts/rates";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import { NO_VALUE } from "@/lib/util/format";
import { describeComparison, PeriodRate, Points } from "./change";

interface CustomerStatsProps {
  slice: Slice;
  row: CustomerRow;
  comparison: Comparison | null;
}

function Failures({ slice, tally }: Tallied) {
  const segments = stageSegments(tally).filter(({ count }) => count > 0);
  return (
    <Stat
      label={<Term name="fail">Failed</Term>}
      figure={<Count slice={slice} tally={tally} of="fail" />}
      tentative={decidedIn(tally) === 0}
      basis={decidedIn(tally) === 0 ? "Nothing is decided." : <ShapeCell tally={tally} />}
    >
      {tally.fail > 0 && (
        <>
          <StackedBar slice={slice} segments={segments} />
          <SegmentLegend slice={slice} segments={segments} />
        </>
      )}
    </Stat>
  );
}

function ChangeStat({ slice, row, comparison }: CustomerStatsProps) {
  const label = <Term name="satisfaction_change">Change in satisfaction</Term>;
  if (!comparison) {
    return <Stat label={label} tentative figure={NO_VALUE} basis="There is no earlier period." />;
  }
  const change = satisfactionChange(row.current, row.previous);
  const compared = { slice, row, comparison };
  return (
    <Stat
      label={label}
      tentative={!change}
      figure={change ? <Points change={change} /> : NO_VALUE}
      basis={
        change ? (
          <>
            From <PeriodRate {...compared} period="previous" /> to{" "}
            <PeriodRate {...compared} period="current" />.
            {!change.beyondChance && " Chance alone could explain it."}
          </>
        ) : (
          `Each period needs ${SMALL_SAMPLE} decided conversations.`
        )
      }
    >
      <p className="text-muted text-xs">{describeComparison(comparison)}</p>
    </Stat>
  );
}

/** `slice` is already narrowed to the customer. */
export function CustomerStats({
  hasCorrectedRate,
  ...props
}: CustomerStatsProps & { hasCorrectedRate: boolean }) {
  const { slice, row } = props;
  return (
    <div className="grid gap-4 lg:grid-cols-3">
      <Headline
        slice={slice}
        tally={row.tally}
        label={hasCorrectedRate ? "Raw rate" : "Satisfaction"}
      />
      <Failures slice={slice} tally={row.tally} />
      <ChangeStat {...props} />
    </div>
  );
}
