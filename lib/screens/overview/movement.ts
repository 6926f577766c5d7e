import type { Database } from "@/db/client";
import type { Comparison } from "@/lib/counts/comparison";
import { comparisonFor, spanOf, widenedFor } from "@/lib/counts/comparison";
import { changesWithin, loadGraderChanges } from "@/lib/counts/grader-changes";
import type { Change } from "@/lib/counts/rates";
import { satisfactionChange } from "@/lib/counts/rates";
import type { Tally } from "@/lib/counts/tally";
import { loadDailyTallies } from "@/lib/counts/trend";
import type { Trend } from "@/lib/counts/trend-points";
import { tallyDuring, toTrend } from "@/lib/counts/trend-points";
import { loadDataSpan } from "@/lib/filters/data-span";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import type { GraderMark } from "./grader-marks";
import { explainGraderChanges } from "./grader-marks";

/** Whether satisfaction is moving: the latest period against the one before. */
export interface Movement {
  comparison: Comparison;
  current: Tally;
  previous: Tally;
  /** Null while either period has too few conversations. */
  change: Change | null;
  graderChanged: boolean;
}

export interface Course {
  trend: Trend;
  /** Null with under two days of traffic. */
  movement: Movement | null;
  graderMarks: GraderMark[];
}

/** All that the Overview says of time, from one count of the days. */
export async function loadCourse(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Course> {
  const span = await loadDataSpan(db, project);
  const comparison = span && comparisonFor(filters, span);
  const [days, changes] = await Promise.all([
    loadDailyTallies(db, project, widenedFor(comparison, filters)),
    loadGraderChanges(db, project),
  ]);
  const shown = days.filter(({ day }) => day >= (filters.from ?? day));
  const drawn = { from: shown[0]?.day ?? "", to: shown.at(-1)?.day ?? "" };
  const graderMarks = await explainGraderChanges(db, project, filters, {
    changes: changesWithin(changes, drawn),
    days,
  });
  const trend = toTrend(shown, filters);
  if (!comparison) return { trend, movement: null, graderMarks };

  const current = tallyDuring(days, comparison.current);
  const previous = tallyDuring(days, comparison.previous);
  const graderChanged = changesWithin(changes, spanOf(comparison)).length > 0;
  const change = satisfactionChange(current, previous, { compared: 1, graderChanged });
  return { trend, movement: { comparison, current, previous, change, graderChanged }, graderMarks };
}
