import type { MeasuredRate } from "@/lib/calibration/measured-rate";
import { formatRange } from "@/lib/counts/wording";
import { formatPercent } from "@/lib/util/format";

const at = (share: number) => `${share * 100}%`;

interface IntervalBarProps {
  measured: MeasuredRate;
  /** The grader's own figure, drawn as a ring. */
  raw: number | null;
}

/** A rate and its interval, on a scale from 0 to 100%. */
export function IntervalBar({ measured, raw }: IntervalBarProps) {
  const { rate, lower, upper } = measured;
  const corrected = `Corrected ${formatPercent(rate)}, interval ${formatRange(measured)}`;
  return (
    <div
      role="img"
      aria-label={raw === null ? corrected : `${corrected}; raw ${formatPercent(raw)}`}
      className="relative h-4 min-w-24 *:absolute *:top-1/2 *:-translate-y-1/2 *:rounded-full"
    >
      <div className="inset-x-0 h-0.5 bg-line" />
      <div className="h-2 bg-accent/30" style={{ left: at(lower), width: at(upper - lower) }} />
      {raw !== null && (
        <div
          className="size-2.5 -translate-x-1/2 border-2 border-muted bg-surface"
          style={{ left: at(raw) }}
        />
      )}
      <div className="h-4 w-1 -translate-x-1/2 bg-accent" style={{ left: at(rate) }} />
    </div>
  );
}

export function IntervalScale({ measured, raw }: IntervalBarProps) {
  return (
    <div>
      <IntervalBar measured={measured} raw={raw} />
      <p aria-hidden className="mt-1 flex items-center gap-1.5 text-muted text-xs">
        <span className="mr-auto">0%</span>
        <span className="h-3 w-1 rounded-full bg-accent" /> Corrected
        {raw !== null && (
          <>
            <span className="ml-2 size-2.5 rounded-full border-2 border-muted" /> Raw
          </>
        )}
        <span className="ml-auto">100%</span>
      </p>
    </div>
  );
}
