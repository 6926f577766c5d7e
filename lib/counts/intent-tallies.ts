import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import { intents } from "@/db/schema/taxonomy";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { readCounts } from "./read-counts";
import type { Tally } from "./tally";
import { total, totalTally } from "./tally-sql";

export interface IntentTally {
  /** Null for the unclassified. */
  intent: { id: string; outcome: string; name: string } | null;
  tally: Tally;
}

/** The intents that have conversations, the busiest first. */
export function loadIntentTallies(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<IntentTally[]> {
  return readCounts(db, CONVERSATION_COUNTS, { project, filters, by: ["intentId"] }, (counts) =>
    counts
      .select({
        intent: { id: intents.id, outcome: intents.outcome, name: intents.name },
        tally: totalTally(counted),
      })
      .from(counted)
      .leftJoin(intents, and(eq(intents.projectId, project.id), eq(intents.id, counted.intentId)))
      .groupBy(intents.id, intents.outcome, intents.name)
      .orderBy(desc(total(counted.conversations)), intents.outcome, intents.name),
  );
}
