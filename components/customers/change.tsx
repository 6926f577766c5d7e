import { Count } from "@/components/charts/count";
import { narrow, type Slice } from "@/components/charts/slice";
import { cn } from "@/components/ui/cn";
import type { Comparison } from "@/lib/counts/comparison";
import { type Change, satisfaction, satisfactionChange } from "@/lib/counts/rates";
import { formatPoints } from "@/lib/counts/wording";
import type { CustomerRow } from "@/lib/screens/customers/customer-list";
import { formatDayRange, formatPercent, NO_VALUE } from "@/lib/util/format";

export interface Compared {
  slice: Slice;
  row: CustomerRow;
  comparison: Comparison;
}

export function describeComparison({ current, previous }: Comparison): string {
  const later = formatDayRange(current.from, current.to);
  return `${later} against ${formatDayRange(previous.from, previous.to)}`;
}

/** Reads "80% of 40": a customer's satisfaction in one of the two periods. */
export function PeriodRate({
  slice,
  row,
  comparison,
  period,
}: Compared & { period: keyof Comparison }) {
  const during = narrow(slice, { customer: row.customer, ...comparison[period] });
  const tally = row[period];
  return (
    <span className="whitespace-nowrap">
      <Count slice={during} tally={tally} of="satisfied">
        {formatPercent(satisfaction(tally))}
      </Count>{" "}
      of <Count slice={during} tally={tally} of="decided" />
    </span>
  );
}

export function Points({ change: { difference, beyondChance } }: { change: Change }) {
  const tone = difference < 0 ? "text-fail" : "text-pass";
  return (
    <span className={cn(beyondChance ? ["font-semibold", tone] : "text-muted")}>
      {formatPoints(difference)}
      {!beyondChance && <span className="sr-only">, which may be chance</span>}
    </span>
  );
}

export function ChangeCell(props: Compared) {
  const change = satisfactionChange(props.row.current, props.row.previous);
  if (!change) {
    return (
      <span className="text-muted" title="Too few decided conversations to compare">
        {NO_VALUE}
      </span>
    );
  }
  return (
    <>
      <Points change={change} />
      <div className="whitespace-nowrap text-muted text-xs">
        <PeriodRate {...props} period="previous" /> → <PeriodRate {...props} period="current" />
      </div>
    </>
  );
}
