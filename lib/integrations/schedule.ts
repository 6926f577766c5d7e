import { eq, max } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type DailyRun, dailyRuns } from "@/db/schema/integrations";
import { patternEvents, patterns } from "@/db/schema/patterns";
import { UserError } from "@/lib/util/errors";

export type Told = Pick<DailyRun, "toldPattern" | "toldEvent">;

export async function latestOrdinals(db: Database, projectId: string): Promise<Told> {
  async function latest(table: typeof patterns | typeof patternEvents): Promise<number> {
    const [row] = await db
      .select({ ordinal: max(table.ordinal) })
      .from(table)
      .where(eq(table.projectId, projectId));
    return row?.ordinal ?? 0;
  }
  return { toldPattern: await latest(patterns), toldEvent: await latest(patternEvents) };
}

export async function loadSchedule(db: Database, projectId: string): Promise<DailyRun | null> {
  const [schedule] = await db.select().from(dailyRuns).where(eq(dailyRuns.projectId, projectId));
  return schedule ?? null;
}

/** Gives the project a daily run. What is left out stays as it is. */
export async function scheduleDaily(
  db: Database,
  projectId: string,
  settings: Partial<Pick<DailyRun, "hour" | "slackSummary">> = {},
): Promise<void> {
  const { hour = 0 } = settings;
  if (!Number.isInteger(hour) || hour < 0 || hour > 23) {
    throw new UserError("invalid_input", "The hour must be a whole number from 0 to 23.");
  }
  await db
    .insert(dailyRuns)
    .values({ projectId, ...settings })
    .onConflictDoUpdate({ target: dailyRuns.projectId, set: { ...settings, problem: null } });
}
