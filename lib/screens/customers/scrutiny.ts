import { gte } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dailyConversations as counted } from "@/db/schema/daily-counts";
import type { Comparison } from "@/lib/counts/comparison";
import { spanOf } from "@/lib/counts/comparison";
import { CONVERSATION_COUNTS } from "@/lib/counts/conversation-counts";
import { changesWithin, loadGraderChanges } from "@/lib/counts/grader-changes";
import type { Scrutiny } from "@/lib/counts/rates";
import { SMALL_SAMPLE } from "@/lib/counts/rates";
import { readCounts } from "@/lib/counts/read-counts";
import { total } from "@/lib/counts/tally-sql";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import type { Filters } from "@/lib/filters/filters";

/** The same for the list and for one customer's page, since a reader picks the page from the list. */
export async function loadScrutiny(
  db: Database,
  project: ProjectScope,
  { customer: _one, ...filters }: Filters,
  comparison: Comparison,
): Promise<Scrutiny> {
  const query = {
    project,
    filters: { ...filters, ...comparison.current },
    by: ["customer"] as const,
  };
  const [comparable, changes] = await Promise.all([
    readCounts(db, CONVERSATION_COUNTS, query, (counts) =>
      counts
        .select({ customer: counted.customer })
        .from(counted)
        .groupBy(counted.customer)
        .having(gte(total(counted.measurable), SMALL_SAMPLE)),
    ),
    loadGraderChanges(db, project),
  ]);
  return {
    compared: comparable.length,
    graderChanged: changesWithin(changes, spanOf(comparison)).length > 0,
  };
}
