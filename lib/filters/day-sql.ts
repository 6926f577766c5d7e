import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Day } from "@/lib/util/days";
import type { ProjectScope } from "./filter-sql";

/** The date of an instant in the project's zone, whatever the zone of the session. */
export function dateOf(instant: SQLWrapper, project: ProjectScope): SQL {
  return sql`(${instant} at time zone ${project.timeZone})::date`;
}

/** Whatever the date style of the session. */
export function asDay(date: SQLWrapper): SQL<Day> {
  return sql<Day>`to_char(${date}::timestamp, 'YYYY-MM-DD')`;
}

export function dayOf(instant: SQLWrapper, project: ProjectScope): SQL<Day> {
  return asDay(dateOf(instant, project));
}
