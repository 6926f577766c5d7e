import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { intents } from "@/db/schema/taxonomy";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { ALIKE, TRAITS, tallyColumns, total } from "./tally-sql";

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
  const alike = db
    .select({ ...ALIKE, intentId: conversations.intentId })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(...TRAITS, conversations.intentId)
    .as("alike");
  return db
    .select({
      intent: { id: intents.id, outcome: intents.outcome, name: intents.name },
      tally: tallyColumns(alike),
    })
    .from(alike)
    .leftJoin(intents, and(eq(intents.projectId, project.id), eq(intents.id, alike.intentId)))
    .groupBy(intents.id, intents.outcome, intents.name)
    .orderBy(desc(total(alike.size)), intents.outcome, intents.name);
}
