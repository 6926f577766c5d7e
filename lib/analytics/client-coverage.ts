import { count, desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { ALIKE, TRAITS, tallyColumns, total } from "./tally-sql";

export interface ClientCoverage {
  client: string | null;
  tally: Tally;
  withAsk: number;
  withOutcomeId: number;
}

/** How much each client tells of its conversations, the busiest client first. */
export function loadClientCoverage(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<ClientCoverage[]> {
  const { client, askCallId, outcomeId } = conversations;
  const alike = db
    .select({
      ...ALIKE,
      client,
      withAsk: count(askCallId).as("with_ask"),
      withOutcomeId: count(outcomeId).as("with_outcome_id"),
    })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(...TRAITS, client)
    .as("alike");
  return db
    .select({
      client: alike.client,
      tally: tallyColumns(alike),
      withAsk: total(alike.withAsk),
      withOutcomeId: total(alike.withOutcomeId),
    })
    .from(alike)
    .groupBy(alike.client)
    .orderBy(desc(total(alike.size)), alike.client);
}
