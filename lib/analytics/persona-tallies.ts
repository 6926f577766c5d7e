import { desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Persona } from "@/lib/model/personas";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { ALIKE, TRAITS, tallyColumns, total } from "./tally-sql";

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
  const alike = db
    .select({ ...ALIKE, persona: conversations.persona })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(...TRAITS, conversations.persona)
    .as("alike");
  return db
    .select({ persona: alike.persona, tally: tallyColumns(alike) })
    .from(alike)
    .groupBy(alike.persona)
    .orderBy(desc(total(alike.size)), alike.persona);
}
