import { and, eq, exists, lt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockCounts } from "@/db/daily-counts";
import { uncountedTimes } from "@/db/schema/daily-counts";
import { projects } from "@/db/schema/projects";
import { databaseTime } from "@/db/sql";
import { dayOf } from "@/lib/filters/day-sql";
import { type Day, dayAt } from "@/lib/filters/days";
import { matching, type ProjectScope } from "@/lib/filters/filter-sql";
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
      const rows = countAfresh(tx, count, project, { by: ["day", ...dimensions], where });
      await tx.execute(sql`insert into ${table} (${columnsOf(table)}) ${rows}`);
    }
  }
}

/** Stores the counts of the past days that have changed, the oldest first. `counts` is all that there are. */
export async function recount(
  db: Database,
  project: ProjectScope,
  counts: readonly AnyDailyCount[],
  shouldStop = () => false,
): Promise<void> {
  const today = dayAt(await databaseTime(db), project.timeZone);
  for (const day of await loadUncountedDays(db, project)) {
    if (day >= today || shouldStop()) return;
    await db.transaction((tx) => recountDay(tx, project.id, counts, day));
  }
}

export async function projectsToRecount(db: Database): Promise<string[]> {
  const itsMarks = db
    .select()
    .from(uncountedTimes)
    .where(and(eq(uncountedTimes.projectId, projects.id), isBeforeToday));
  const rows = await db.select({ id: projects.id }).from(projects).where(exists(itsMarks));
  return rows.map(({ id }) => id);
}
