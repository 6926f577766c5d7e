import { and, eq, exists, lt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockCounts } from "@/db/daily-counts";
import { uncountedTimes } from "@/db/schema/daily-counts";
import { projects } from "@/db/schema/projects";
import { databaseTime } from "@/db/sql";
import { isOutage } from "@/db/unreachable";
import { dayOf } from "@/lib/filters/day-sql";
import { matching, type ProjectScope } from "@/lib/filters/filter-sql";
import { type Day, dayAt } from "@/lib/util/days";
import { type AnyDailyCount, columnsOf, countAfresh } from "./daily-count";
import { loadUncountedDays } from "./uncounted-days";

/** Today is still changing, so it is always counted afresh. */
const isBeforeToday = lt(
  uncountedTimes.startedAt,
  sql`date_trunc('day', now(), ${projects.timeZone})`,
);

/** A mark that a writer holds stays, and with it the day stays uncounted. */
async function removeMarks(tx: Database, project: ProjectScope, day: Day): Promise<void> {
  const { projectId, startedAt } = uncountedTimes;
  const free = tx
    .select({ place: sql`ctid` })
    .from(uncountedTimes)
    .where(and(eq(projectId, project.id), eq(dayOf(startedAt, project), day)))
    .for("update", { skipLocked: true });
  await tx.delete(uncountedTimes).where(sql`ctid = any(array(${free}))`);
}

async function recountDay(
  tx: Database,
  projectId: string,
  counts: readonly AnyDailyCount[],
  day: Day,
): Promise<void> {
  const project = { id: projectId, timeZone: await lockCounts(tx, projectId) };
  // The marks go first, so that the counts take in every change that they stood for.
  await removeMarks(tx, project, day);
  const where = matching(project, { from: day, to: day });
  for (const count of counts) {
    const { table, breakdowns } = count;
    await tx.delete(table).where(and(eq(table.projectId, projectId), eq(table.day, day)));
    for (const dimensions of breakdowns) {
      const rows = countAfresh(tx, count, project, { by: ["slice", "day", ...dimensions], where });
      // Sorted, so that the rows which a screen reads lie together.
      await tx.execute(sql`insert into ${table} (${columnsOf(table)}) ${rows} order by slice`);
    }
  }
}

/**
 * Stores the counts of the past days that have changed, the oldest first. `counts` is all that there
 * are. A day that fails stays marked, and its fault is thrown once the other days have had their turn.
 */
export async function recount(
  db: Database,
  project: ProjectScope,
  counts: readonly AnyDailyCount[],
  shouldStop = () => false,
): Promise<void> {
  const today = dayAt(await databaseTime(db), project.timeZone);
  const faults: unknown[] = [];
  for (const day of await loadUncountedDays(db, project)) {
    if (day >= today) break;
    try {
      await db.transaction((tx) => recountDay(tx, project.id, counts, day));
      // Not after a fault, or a day that fails slowly would use up every turn.
      if (shouldStop()) break;
    } catch (error) {
      if (isOutage(error)) throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}

export async function projectsToRecount(db: Database): Promise<string[]> {
  const itsMarks = db
    .select()
    .from(uncountedTimes)
    .where(and(eq(uncountedTimes.projectId, projects.id), isBeforeToday));
  const rows = await db.select({ id: projects.id }).from(projects).where(exists(itsMarks));
  return rows.map(({ id }) => id);
}
