import { desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import type { Persona } from "@/lib/model/personas";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { readCounts } from "./read-counts";
import type { Tally } from "./tally";
import { total, totalTally } from "./tally-sql";

export interface PersonaTally {
  persona: Persona | null;
  tally: Tally;
}

/** The personas that have conversations, the busiest first. */
export function loadPersonaTallies(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<PersonaTally[]> {
  return readCounts(db, CONVERSATION_COUNTS, { project, filters, by: ["persona"] }, (counts) =>
    counts
      .select({ persona: counted.persona, tally: totalTally(counted) })
      .from(counted)
      .groupBy(counted.persona)
      .orderBy(desc(total(counted.conversations)), counted.persona),
  );
}
