import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Day } from "./days";
import type { ProjectScope } from "./filter-sql";

/** The day of an instant in the project's zone, whatever the zone and date style of the session. */
export function dayOf(instant: SQLWrapper, project: ProjectScope): SQL<Day> {
  return sql<Day>`to_char(${instant} at time zone ${project.timeZone}, 'YYYY-MM-DD')`;
}
