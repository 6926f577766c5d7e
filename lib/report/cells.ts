import { failureShape } from "@/lib/counts/failure-shape";
import { decidedIn, isMostlyUndecided, satisfaction, satisfactionRange } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { describeShape, formatRange, formatShare } from "@/lib/counts/wording";
import { formatCount, formatPercent, NO_VALUE } from "@/lib/util/format";
import { type Cell, type Column, TOP_ROWS } from "./section";

export const figure = (heading: string): Column => ({ heading, numeric: true });

export function shareCell(count: number, total: number): Cell {
  return total === 0 ? NO_VALUE : { text: formatShare(count, total), share: count / total };
}

function satisfactionCell(tally: Tally): Cell {
  const range = satisfactionRange(tally);
  if (!range) return NO_VALUE;
  if (decidedIn(tally) === 0) return "all undecided";
  if (isMostlyUndecided(tally)) return `could be ${formatRange(range)}`;
  return `${formatPercent(satisfaction(tally))} of ${formatCount(decidedIn(tally))}`;
}

export const TALLY_COLUMNS: Column[] = [
  figure("Conversations"),
  figure("Satisfied"),
  figure("Failed"),
  { heading: "Failures are" },
];

export function tallyCells(tally: Tally): Cell[] {
  return [
    formatCount(tally.conversations),
    satisfactionCell(tally),
    formatCount(tally.fail),
    describeShape(failureShape(tally)) ?? NO_VALUE,
  ];
}

/** Says that a table was cut, if it was. */
export function cutNotice(total: number, things: string): string[] {
  return total > TOP_ROWS
    ? [`These are the first ${TOP_ROWS} of ${formatCount(total)} ${things}.`]
    : [];
}
