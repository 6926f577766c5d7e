import { and, asc, desc, gte, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { GraderVersion } from "@/db/schema/grades";
import type { Trend } from "@/lib/counts/trend-points";
import { type Day, dayAt } from "@/lib/filters/days";
import { matching, type ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { listPromotions, type Promoted } from "@/lib/judge/versions";
import { resultsWithVerdict } from "@/lib/model/results";
import { type Marks, splitMove, type VersionSplit } from "./version-split";

const CHANGES_SHOWN = 3;
/** Each side of a change is its nearest conversations, so that the cost does not grow with traffic. */
const SIDE = { days: 14, conversations: 2_000 };
const DAY_MS = 86_400_000;

export interface VersionChange extends VersionSplit {
  day: Day;
  from: number;
  to: number;
}

function marksOf({ number, rulesVersion }: GraderVersion) {
  const latest = <Mark>(where: SQL) => sql<Mark>`(
    select case
      when given.result is null then 'abstained'
      when given.result in ${resultsWithVerdict("fail")} then 'failed'
      else 'satisfied'
    end
    from grades as given
    join grader_versions as versions
      on versions.project_id = given.project_id and versions.number = given.grader_version
    where given.project_id = conversations.project_id
      and given.revision_id = conversations.revision_id
      and ${where}
    order by given.created_at desc
    limit 1
  )`;
  return {
    // Versions that share their rules share those grades.
    rules: latest<Marks["rules"]>(
      sql`given.graded_by = 'rules' and versions.rules_version = ${rulesVersion}`,
    ),
    judge: latest<Marks["judge"]>(sql`given.graded_by = 'judge' and versions.number = ${number}`),
  };
}

async function measure(db: Database, slice: SQL, earlier: Promoted, later: Promoted, until?: Date) {
  const { startedAt, gradeId } = conversations;
  const at = later.promotedAt;
  const reach = SIDE.days * DAY_MS;
  const side = (from: Date, to: Date, nearestFirst: SQL) =>
    db
      .select({ earlier: marksOf(earlier), later: marksOf(later) })
      .from(conversations)
      .where(and(slice, isNotNull(gradeId), gte(startedAt, from), lt(startedAt, to)))
      .orderBy(nearestFirst)
      .limit(SIDE.conversations);

  const end = Math.min(at.getTime() + reach, until?.getTime() ?? Infinity);
  const before = await side(new Date(at.getTime() - reach), at, desc(startedAt));
  const since = await side(at, new Date(end), asc(startedAt));
  return splitMove(
    before.filter((marks) => marks.earlier.rules !== null),
    since.map((marks) => marks.later),
    later.judge !== null,
  );
}

/** The latest changes of grader version that fall within a trend, newest first. */
export async function loadVersionChanges(
  db: Database,
  project: ProjectScope,
  { from: _from, to: _to, ...filters }: Filters,
  { points }: Trend,
): Promise<VersionChange[]> {
  const promotions = await listPromotions(db, project.id);
  const slice = matching(project, filters);
  const changes: VersionChange[] = [];
  for (const [index, later] of promotions.entries()) {
    const earlier = promotions[index + 1];
    const day = dayAt(later.promotedAt, project.timeZone);
    const isDrawn = points.some(({ from, to }) => from <= day && day <= to);
    if (!earlier || !isDrawn || changes.length === CHANGES_SHOWN) continue;
    const split = await measure(db, slice, earlier, later, promotions[index - 1]?.promotedAt);
    changes.push({ ...split, day, from: earlier.number, to: later.number });
  }
  return changes;
}
