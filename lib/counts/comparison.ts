import type { Filters } from "@/lib/filters/filters";
import { addDays, daysIn, earlierOf, type Period } from "@/lib/util/days";

/** Two periods of one length, back to back. */
export interface Comparison {
  current: Period;
  previous: Period;
}

/** Whole weeks, so that both periods hold the same weekdays. */
const PREFERRED_LENGTHS = [28, 14, 7];

function withPeriodBefore(current: Period): Comparison | null {
  const previous = { from: addDays(current.from, -daysIn(current)), to: addDays(current.from, -1) };
  // The calendar may end before there is room for it.
  const fits = previous.to < current.from && daysIn(previous) === daysIn(current);
  return fits ? { current, previous } : null;
}

/**
 * Chosen dates are compared with as many days before them. Without a first day there is nothing
 * before, so the latest days of the data are compared with the days before those.
 */
export function comparisonFor(chosen: Partial<Period>, data: Period): Comparison | null {
  if (chosen.from) {
    const to = chosen.to ?? data.to;
    return chosen.from <= to ? withPeriodBefore({ from: chosen.from, to }) : null;
  }
  const to = earlierOf(chosen.to ?? data.to, data.to);
  const half = Math.floor(daysIn({ from: data.from, to }) / 2);
  if (half < 1) return null;
  const length = PREFERRED_LENGTHS.find((days) => days <= half) ?? half;
  return withPeriodBefore({ from: addDays(to, 1 - length), to });
}

export function spanOf({ previous, current }: Comparison): Period {
  return { from: previous.from, to: current.to };
}

/** With a first day, the period before lies outside the chosen one. */
export function widenedFor(comparison: Comparison | null, filters: Filters): Filters {
  return { ...filters, from: filters.from && (comparison?.previous.from ?? filters.from) };
}
