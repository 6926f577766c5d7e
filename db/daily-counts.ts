import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "./client";
import { DAILY_TABLES, uncountedTimes } from "./schema/daily-counts";
import { projects } from "./schema/projects";

/**
 * Held, until the transaction ends, by whoever writes a project's daily counts. Returns the
 * project's time zone, which cannot change meanwhile.
 */
export async function lockCounts(tx: Database, projectId: string): Promise<string> {
  const [project] = await tx
    .select({ timeZone: projects.timeZone })
    .from(projects)
    .where(eq(projects.id, projectId))
    .for("no key update");
  if (!project) throw new Error("The project no longer exists.");
  return project.timeZone;
}

/** Nothing reads them, but they name customers, and an erasure cannot wait for the recount. */
export async function deleteOutdatedCounts(tx: Database, projectId: string): Promise<void> {
  const timeZone = await lockCounts(tx, projectId);
  const uncountedDays = tx
    .select({ day: sql`(${uncountedTimes.startedAt} at time zone ${timeZone})::date` })
    .from(uncountedTimes)
    .where(eq(uncountedTimes.projectId, projectId));
  for (const table of DAILY_TABLES) {
    await tx
      .delete(table)
      .where(and(eq(table.projectId, projectId), inArray(table.day, uncountedDays)));
  }
}
