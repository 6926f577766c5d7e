import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { uncountedTimes } from "@/db/schema/daily-counts";
import { asDay, dateOf } from "@/lib/filters/day-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Day } from "@/lib/util/days";

/** The days whose stored counts are missing or out of date, in order. */
export async function loadUncountedDays(db: Database, project: ProjectScope): Promise<Day[]> {
  const marked = db
    .selectDistinct({ date: dateOf(uncountedTimes.startedAt, project).as("date") })
    .from(uncountedTimes)
    .where(eq(uncountedTimes.projectId, project.id))
    .as("marked");
  const rows = await db
    .select({ day: asDay(marked.date) })
    .from(marked)
    .orderBy(marked.date);
  return rows.map(({ day }) => day);
}
