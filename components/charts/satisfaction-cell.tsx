import { cn } from "@/components/ui/cn";
import { describeBasis, summarizeBasis } from "@/lib/counts/basis";
import { isSmallSample, satisfaction } from "@/lib/counts/rates";
import { formatSatisfaction } from "@/lib/counts/wording";
import { formatCount, NO_VALUE } from "@/lib/util/format";
import type { Tallied } from "./count";
import { Count } from "./count";

/** Satisfaction in a table: one figure for all the measurable conversations, and what it rests on. */
export function SatisfactionCell(props: Tallied) {
  const { tally } = props;
  if (tally.unmeasurable > 0 && tally.unmeasurable === tally.conversations) {
    return (
      <Count {...props} of="unmeasurable" className="whitespace-nowrap text-muted text-xs">
        Unmeasurable
      </Count>
    );
  }
  if (satisfaction(tally) === null) return <span className="text-muted">{NO_VALUE}</span>;
  return (
    <div className="text-muted text-xs tabular-nums">
      <Count {...props} of="measurable" className="whitespace-nowrap">
        <span className={cn("text-sm", !isSmallSample(tally) && "font-medium text-ink")}>
          {formatSatisfaction(tally)}
        </span>{" "}
        of {formatCount(tally.measurable)}
      </Count>
      <div title={describeBasis(tally)} className="whitespace-nowrap">
        {summarizeBasis(tally)}
      </div>
    </div>
  );
}
