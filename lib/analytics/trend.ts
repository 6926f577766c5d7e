import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { asDay, dateOf } from "./day-sql";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import { ALIKE, TRAITS, tallyColumns } from "./tally-sql";
import { type Trend, toTrend } from "./trend-points";

export async function loadTrend(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Trend> {
  const alike = db
    .select({ ...ALIKE, date: dateOf(conversations.startedAt, project).as("date") })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(...TRAITS, sql`date`)
    .as("alike");
  const days = await db
    .select({ day: asDay(alike.date), tally: tallyColumns(alike) })
    .from(alike)
    .groupBy(alike.date)
    .orderBy(alike.date);
  return toTrend(days, filters);
}
