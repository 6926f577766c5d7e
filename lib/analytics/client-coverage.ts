import { desc, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { matching, type ProjectScope } from "./filter-sql";
import type { Filters } from "./filters";
import type { Tally } from "./tally";
import { countConversations, tallyColumns } from "./tally-sql";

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
  return db
    .select({
      client: conversations.client,
      tally: tallyColumns(),
      withAsk: countConversations(isNotNull(conversations.askCallId)),
      withOutcomeId: countConversations(isNotNull(conversations.outcomeId)),
    })
    .from(conversations)
    .where(matching(project, filters))
    .groupBy(conversations.client)
    .orderBy(desc(countConversations()), conversations.client);
}
