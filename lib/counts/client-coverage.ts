import { desc } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";
import { CONVERSATION_COUNTS } from "./conversation-counts";
import { readCounts } from "./read-counts";
import type { Tally } from "./tally";
import { total, totalTally } from "./tally-sql";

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
  return readCounts(db, CONVERSATION_COUNTS, { project, filters, by: ["client"] }, (counts) =>
    counts
      .select({
        client: counted.client,
        tally: totalTally(counted),
        withAsk: total(counted.withAsk),
        withOutcomeId: total(counted.withOutcomeId),
      })
      .from(counted)
      .groupBy(counted.client)
      .orderBy(desc(total(counted.conversations)), counted.client),
  );
}
