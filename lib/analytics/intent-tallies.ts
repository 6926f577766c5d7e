import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { intents } from "@/db/schema/taxonomy";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { countConversations, tallyColumns } from "./tally-sql";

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
  return db
    .select({
      intent: { id: intents.id, outcome: intents.outcome, name: intents.name },
      tally: tallyColumns(),
    })
    .from(conversations)
    .leftJoin(
      intents,
      and(eq(intents.projectId, conversations.projectId), eq(intents.id, conversations.intentId)),
    )
    .where(matching(project, filters))
    .groupBy(intents.id, intents.outcome, intents.name)
    .orderBy(desc(countConversations()), intents.outcome, intents.name);
}
