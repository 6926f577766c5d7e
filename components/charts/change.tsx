import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Comparison } from "@/lib/counts/comparison";
import type { Change } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { describeMove, formatPoints, formatSatisfaction, whyNoChange } from "@/lib/counts/wording";
import { formatCount, formatDayRange, NO_VALUE } from "@/lib/util/format";
import { Count } from "./count";
import type { Slice } from "./slice";
import { narrow } from "./slice";
import { Stat } from "./stat";

export function describeComparison({ current, previous }: Comparison): string {
  const later = formatDayRange(current.from, current.to);
  return `${later} against ${formatDayRange(previous.from, previous.to)}`;
}

/** A slice in the two periods of a comparison. */
export interface Compared extends Record<keyof Comparison, Tally> {
  slice: Slice;
  comparison: Comparison;
  change: Change | null;
}

/** Reads "80% of 40": satisfaction in one of the two periods. */
export function PeriodRate({ period, ...compared }: Compared & { period: keyof Comparison }) {
  const tally = compared[period];
  const during = narrow(compared.slice, compared.comparison[period]);
  return (
    <Count slice={during} tally={tally} of="measurable" className="whitespace-nowrap">
      {formatSatisfaction(tally)} of {formatCount(tally.measurable)}
    </Count>
  );
}

function Points({ change: { difference, isClear } }: { change: Change }) {
  const tone = difference < 0 ? "text-fail" : "text-pass";
  return (
    <span className={cn(isClear ? ["font-semibold", tone] : "text-muted")}>
      {formatPoints(difference)}
      {!isClear && <span className="sr-only">, which is not a clear change</span>}
    </span>
  );
}

export function ChangeCell(props: Compared) {
  if (!props.change) {
    return (
      <span className="text-muted" title="Too few conversations to compare">
        {NO_VALUE}
      </span>
    );
  }
  return (
    <>
      {props.change.graderChanged && (
        <span className="text-muted text-xs">Graded differently </span>
      )}
      <Points change={props.change} />
      <div className="whitespace-nowrap text-muted text-xs">
        <PeriodRate {...props} period="previous" /> → <PeriodRate {...props} period="current" />
      </div>
    </>
  );
}

interface ChangeStatProps {
  label: ReactNode;
  /** Null without an earlier period. */
  compared: Compared | null;
}

export function ChangeStat({ label, compared }: ChangeStatProps) {
  if (!compared?.change) {
    const figure = <span className="text-2xl">Too early to tell</span>;
    return <Stat label={label} tentative figure={figure} basis={whyNoChange(compared !== null)} />;
  }
  return (
    <Stat
      label={label}
      figure={<Points change={compared.change} />}
      basis={
        <>
          {describeMove(compared.change)} From <PeriodRate {...compared} period="previous" /> to{" "}
          <PeriodRate {...compared} period="current" />.
        </>
      }
    >
      <p className="text-balance text-muted text-xs">{describeComparison(compared.comparison)}</p>
    </Stat>
  );
}
