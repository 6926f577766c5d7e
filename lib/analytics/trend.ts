import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { dayOf } from "./day-sql";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import { tallyColumns } from "./tally-sql";
import { type Trend, toTrend } from "./trend-points";

export async function loadTrend(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Trend> {
  const days = await db
    .select({ day: dayOf(conversations.startedAt, project).as("day"), tally: tallyColumns() })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(sql`day`)
    .orderBy(sql`day`);
  return toTrend(days, filters);
}
