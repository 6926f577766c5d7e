import { desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Persona } from "@/lib/model/personas";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { countConversations, tallyColumns } from "./tally-sql";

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
  return db
    .select({ persona: conversations.persona, tally: tallyColumns() })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(conversations.persona)
    .orderBy(desc(countConversations()), conversations.persona);
}
