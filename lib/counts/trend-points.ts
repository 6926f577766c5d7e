import { groupBy } from "@/lib/util/collections";
import { addDays, type Day, daysIn, earlierOf, laterOf, type Period } from "@/lib/util/days";
import { addTallies, type Tally } from "./tally";

export type TrendUnit = "day" | "week" | "month" | "year";

export interface DailyTally<Counted = Tally> {
  day: Day;
  tally: Counted;
}

/** The first and last point may be shorter than the unit. */
export interface TrendPoint<Counted = Tally> extends Period {
  tally: Counted;
}

export interface Trend<Counted = Tally> {
  unit: TrendUnit;
  /** In order, including those without conversations. */
  points: TrendPoint<Counted>[];
}

const YEAR = 366;

function unitFor(span: Period): TrendUnit {
  const days = daysIn(span);
  if (days <= 45) return "day";
  if (days <= YEAR) return "week";
  // One clock that reads 1970 would otherwise draw hundreds of empty months.
  return days <= 8 * YEAR ? "month" : "year";
}

function lastDayOfMonth(day: Day): Day {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + 1, 0);
  return date.toISOString().slice(0, 10);
}

/** Weeks end on Sunday. */
const LAST_DAY_OF: Record<TrendUnit, (day: Day) => Day> = {
  day: (day) => day,
  week: (day) => addDays(day, (7 - new Date(day).getUTCDay()) % 7),
  month: lastDayOfMonth,
  year: (day) => `${day.slice(0, 4)}-12-31`,
};

function divide(span: Period, unit: TrendUnit): Period[] {
  const periods: Period[] = [];
  for (let from = span.from; ; ) {
    const to = earlierOf(LAST_DAY_OF[unit](from), span.to);
    periods.push({ from, to });
    if (to === span.to) return periods;
    from = addDays(to, 1);
  }
}

/** Chosen dates show in full, quiet days and all, unless they would dwarf the data. */
function spanToDraw(data: Period, chosen: Partial<Period>): Period {
  const wide = {
    from: earlierOf(chosen.from ?? data.from, data.from),
    to: laterOf(chosen.to ?? data.to, data.to),
  };
  return daysIn(wide) - daysIn(data) > YEAR ? data : wide;
}

/** Rolls days, which come in order, up into the unit that suits their span. */
export function rollUp<Counted>(
  days: readonly DailyTally<Counted>[],
  chosen: Partial<Period>,
  add: (tallies: Counted[]) => Counted,
): Trend<Counted> {
  const from = days.at(0)?.day;
  const to = days.at(-1)?.day;
  if (!from || !to) return { unit: "day", points: [] };

  const span = spanToDraw({ from, to }, chosen);
  const unit = unitFor(span);
  const byLastDay = groupBy(days, ({ day }) => earlierOf(LAST_DAY_OF[unit](day), span.to));
  const points = divide(span, unit).map((period) => ({
    ...period,
    tally: add((byLastDay.get(period.to) ?? []).map(({ tally }) => tally)),
  }));
  return { unit, points };
}

export function toTrend(days: readonly DailyTally[], chosen: Partial<Period>): Trend {
  return rollUp(days, chosen, addTallies);
}

export function tallyDuring(days: readonly DailyTally[], { from, to }: Period): Tally {
  return addTallies(days.flatMap(({ day, tally }) => (day >= from && day <= to ? tally : [])));
}
