import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import { asDay } from "@/lib/filters/day-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { readCounts } from "./read-counts";
import { totalTally } from "./tally-sql";
import type { DailyTally } from "./trend-points";

/** In order, without the days that have no conversations. */
export function loadDailyTallies(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<DailyTally[]> {
  return readCounts(db, CONVERSATION_COUNTS, { project, filters, by: ["day"] }, (counts) =>
    counts
      .select({ day: asDay(counted.day), tally: totalTally(counted) })
      .from(counted)
      .groupBy(counted.day)
      .orderBy(counted.day),
  );
}
