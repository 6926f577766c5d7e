import type { SQL } from "drizzle-orm";
import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import type { GraderChange } from "@/lib/counts/grader-changes";
import { loadJudges } from "@/lib/counts/grader-changes";
import type { Tally } from "@/lib/counts/tally";
import type { DailyTally } from "@/lib/counts/trend-points";
import { tallyDuring } from "@/lib/counts/trend-points";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { matching } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { resultsWithVerdict } from "@/lib/model/results";
import { sum } from "@/lib/util/collections";
import { addDays, earlierOf, laterOf } from "@/lib/util/days";
import { shareOf } from "@/lib/util/statistics";

/** The latest so many get a note, and so have their judges compared. */
export const MARKS_EXPLAINED = 3;
/** Each side of a change is its nearest days, so that the cost does not grow with the history. */
const SIDE_DAYS = 14;
const MOST_PAIRS = 2_000;
/** With fewer conversations graded by both judges, their difference is mostly noise. */
const FEWEST_PAIRS = 20;

export interface GraderMark extends GraderChange {
  before: Tally;
  after: Tally;
  /** The conversations near it that both judges have graded. Null unless both graders are judges. */
  pairs: number | null;
  /** How much of the step in satisfaction is the grader's. Null until there are enough pairs. */
  gradersPart: number | null;
}

/** 1 if the judge of these versions found the conversation satisfied, 0 if not, null if it has not read it. */
const verdictBy = (numbers: number[]) => sql<number | null>`(
  select (given.result not in ${resultsWithVerdict("fail")})::int from ${grades} as given
  where given.project_id = conversations.project_id and given.revision_id = conversations.revision_id
    and given.graded_by = 'judge' and given.grader_version in ${numbers}
  order by given.created_at desc
  limit 1
)`;

async function compareJudges(db: Database, projectId: string, near: SQL, from: number, to: number) {
  const judges = [...(await loadJudges(db, projectId))];
  const alike = (wanted: number) =>
    judges.flatMap(([version, judge]) => (judge === wanted ? version : []));
  const rows = await db
    .select({ earlier: verdictBy(alike(from)), later: verdictBy(alike(to)) })
    .from(conversations)
    .where(and(near, eq(conversations.grader, "judge")))
    // A revision's id is a hash, so this is a random order.
    .orderBy(conversations.revisionId)
    .limit(MOST_PAIRS);
  return rows.flatMap(({ earlier, later }) =>
    earlier === null || later === null ? [] : later - earlier,
  );
}

/** The latest changes of grader among these days, newest first, with the step at each. */
export async function explainGraderChanges(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  { changes, days }: { changes: readonly GraderChange[]; days: readonly DailyTally[] },
): Promise<GraderMark[]> {
  const marks = changes.map(async (change, place) => {
    const { day, from, to } = change;
    const start = laterOf(addDays(day, -SIDE_DAYS), changes[place - 1]?.day ?? "");
    const next = changes[place + 1]?.day;
    const end = next ? earlierOf(addDays(day, SIDE_DAYS), next) : addDays(day, SIDE_DAYS);
    const before = tallyDuring(days, { from: start, to: addDays(day, -1) });
    const after = tallyDuring(days, { from: day, to: addDays(end, -1) });
    const mark = { ...change, before, after, pairs: null, gradersPart: null };
    if (typeof from !== "number" || typeof to !== "number") return mark;
    if (place < changes.length - MARKS_EXPLAINED) return mark;

    const near = matching(project, { ...filters, from: start, to: end });
    const gaps = await compareJudges(db, project.id, near, from, to);
    const judgedShare = shareOf(after.by_judge + after.unsampled, after.measurable) ?? 0;
    const gradersPart = gaps.length < FEWEST_PAIRS ? null : (judgedShare * sum(gaps)) / gaps.length;
    return { ...mark, pairs: gaps.length, gradersPart };
  });
  return (await Promise.all(marks)).reverse();
}
