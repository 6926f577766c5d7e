import {
  couldMove,
  decidedIn,
  isSmallSample,
  satisfaction,
  satisfactionRange,
} from "@/lib/counts/rates";
import type { TrendPoint } from "@/lib/counts/trend-points";
import { formatRange } from "@/lib/counts/wording";
import { VERDICTS } from "@/lib/model/results";
import { formatCount, formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { Swatch } from "./legend";
import { verdictSegments } from "./segments";

export function TrendTooltip({ point: { from, to, tally } }: { point: TrendPoint }) {
  const range = couldMove(tally) && satisfactionRange(tally);
  const segments = verdictSegments(tally, VERDICTS).filter(({ count }) => count > 0);
  return (
    <div role="status" className="floating flex min-w-48 flex-col gap-1 px-3 py-2 text-xs">
      <p className="font-semibold">{formatDayRange(from, to)}</p>
      {decidedIn(tally) > 0 && (
        <p>
          {formatPercent(satisfaction(tally))} satisfied, of {formatCount(decidedIn(tally))} decided
          {isSmallSample(tally) && " (small sample)"}
        </p>
      )}
      {range && <p className="text-muted">Could be {formatRange(range)} with the undecided</p>}
      {segments.map(({ label, color, count }) => (
        <p key={label} className="flex items-center gap-1.5">
          <Swatch color={color} />
          {label}
          <span className="ml-auto">{formatCount(count)}</span>
        </p>
      ))}
      <p className="text-muted">
        {tally.conversations > 0
          ? `Click to list ${plural(tally.conversations, "conversation")}`
          : "No conversations"}
      </p>
    </div>
  );
}
