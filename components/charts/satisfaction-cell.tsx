import { cn } from "@/components/ui/cn";
import {
  decidedIn,
  isMostlyUndecided,
  isSmallSample,
  satisfaction,
  satisfactionRange,
} from "@/lib/counts/rates";
import { formatRange, formatShare } from "@/lib/counts/wording";
import { formatPercent, NO_VALUE } from "@/lib/util/format";
import { Count, type Tallied } from "./count";

/** Satisfaction in a table: the rate, its n, and whatever qualifies it. */
export function SatisfactionCell(props: Tallied) {
  const { tally } = props;
  const range = satisfactionRange(tally);
  if (tally.unmeasurable > 0 && tally.unmeasurable === tally.conversations) {
    return (
      <Count {...props} of="unmeasurable" className="whitespace-nowrap text-muted text-xs">
        Unmeasurable
      </Count>
    );
  }
  if (!range) return <span className="text-muted">{NO_VALUE}</span>;
  if (decidedIn(tally) === 0) {
    return (
      <Count {...props} of="undecided" className="whitespace-nowrap text-muted text-xs">
        All undecided
      </Count>
    );
  }

  const tentative = isSmallSample(tally) || isMostlyUndecided(tally);
  return (
    <div className="whitespace-nowrap text-muted text-xs tabular-nums">
      <Count {...props} of="satisfied" className={cn(!tentative && "font-medium text-ink text-sm")}>
        {formatPercent(satisfaction(tally))}
      </Count>{" "}
      of <Count {...props} of="decided" />
      {tally.partial > 0 && (
        <Count {...props} of="partial" className="block">
          {formatShare(tally.partial, decidedIn(tally))} partial
        </Count>
      )}
      {isMostlyUndecided(tally) && (
        <Count {...props} of="measurable" className="block text-ink">
          could be {formatRange(range)}
        </Count>
      )}
    </div>
  );
}
