import { ChangeStat } from "@/components/charts/change";
import { Count, type Tallied } from "@/components/charts/count";
import { SegmentLegend } from "@/components/charts/legend";
import { failureSegments } from "@/components/charts/segments";
import { ShapeCell } from "@/components/charts/shape-cell";
import type { Slice } from "@/components/charts/slice";
import { StackedBar } from "@/components/charts/stacked-bar";
import { Stat } from "@/components/charts/stat";
import { Headline } from "@/components/overview/headline";
import { Term } from "@/components/ui/term";
import { decidedIn } from "@/lib/counts/rates";
import type { CustomerList, CustomerRow } from "@/lib/screens/customers/customer-list";
import { formatCount } from "@/lib/util/format";

function Failures(props: Tallied) {
  const { slice, tally } = props;
  const segments = failureSegments(tally);
  return (
    <Stat
      label={<Term name="fail">Failed</Term>}
      figure={
        <>
          <Count {...props} of="fail" />{" "}
          {tally.likely_failed > 0 && (
            <Count {...props} of="likely_failed" className="font-normal text-muted text-xl">
              and {formatCount(tally.likely_failed)} likely
            </Count>
          )}
        </>
      }
      tentative={decidedIn(tally) === 0}
      basis={<ShapeCell tally={tally} />}
    >
      {segments.length > 0 && (
        <>
          <StackedBar slice={slice} segments={segments} />
          <SegmentLegend slice={slice} segments={segments} />
        </>
      )}
    </Stat>
  );
}

interface CustomerStatsProps extends Pick<CustomerList, "comparison"> {
  /** Already narrowed to the customer. */
  slice: Slice;
  row: CustomerRow;
}

export function CustomerStats({ slice, row, comparison }: CustomerStatsProps) {
  return (
    <div className="grid gap-4 lg:grid-cols-3">
      <Headline slice={slice} tally={row.tally} label="Satisfaction" />
      <Failures slice={slice} tally={row.tally} />
      <ChangeStat
        label={<Term name="satisfaction_change">Change in satisfaction</Term>}
        compared={comparison && { ...row, slice, comparison }}
      />
    </div>
  );
}
