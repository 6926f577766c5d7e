import type { ReactNode } from "react";
import { Count } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { SegmentLegend } from "@/components/charts/legend";
import { standingSegments } from "@/components/charts/segments";
import { StackedBar } from "@/components/charts/stacked-bar";
import { Card } from "@/components/ui/card";
import { Term } from "@/components/ui/term";
import { formatShare } from "@/lib/counts/wording";
import { UNMEASURABLE_REASONS, type UnmeasurableReason } from "@/lib/model/measurability";
import type { SummaryProps } from "./call-stats";

const REASONS = Object.keys(UNMEASURABLE_REASONS) as UnmeasurableReason[];

function Share({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <div>
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="text-muted">{children}</dd>
    </div>
  );
}

function Reasons({ slice, summary }: SummaryProps) {
  const reasons = REASONS.filter((reason) => summary.unmeasurableBecause[reason] > 0);
  if (reasons.length === 0) return null;
  return (
    <div className="border-t pt-3">
      <h3 className="mb-1 text-muted text-xs">
        Why some are <Term name="unmeasurable" />
      </h3>
      <ul className="flex flex-col gap-1">
        {reasons.map((reason) => (
          <li key={reason} className="flex justify-between gap-4">
            {UNMEASURABLE_REASONS[reason]}
            <Drill
              slice={slice}
              only={{ verdict: ["unmeasurable"], unmeasurable_reason: reason }}
              count={summary.unmeasurableBecause[reason]}
              className="font-medium tabular-nums"
            />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function MeasurabilityCard({ slice, summary }: SummaryProps) {
  const tallied = { slice, tally: summary };
  const segments = standingSegments(summary);
  const figure = "block w-fit font-semibold text-2xl text-ink tracking-tight";
  return (
    <Card
      title="How much is known"
      description="A rate covers the measurable conversations. The undecided count by their estimates."
    >
      <div className="flex flex-col gap-3">
        <dl className="grid grid-cols-2 gap-4">
          <Share label={<Term name="measurable">Measurable</Term>}>
            <Count {...tallied} of="measurable" className={figure}>
              {formatShare(summary.measurable, summary.conversations)}
            </Count>
            <Count {...tallied} of="measurable" /> of <Count {...tallied} of="conversations" /> in
            all
          </Share>
          <Share label={<Term name="undecided">Undecided</Term>}>
            <Count {...tallied} of="undecided" className={figure}>
              {formatShare(summary.undecided, summary.measurable)}
            </Count>
            <Count {...tallied} of="undecided" /> of <Count {...tallied} of="measurable" />{" "}
            measurable
          </Share>
        </dl>
        <StackedBar slice={slice} segments={segments} />
        <SegmentLegend slice={slice} segments={segments} />
        <Reasons slice={slice} summary={summary} />
      </div>
    </Card>
  );
}
