import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { classifications } from "@/db/schema/taxonomy";
import { type Candidate, candidatesFrom, MISFITS_READ, type Misfit } from "./growth";
import type { Taxonomy } from "./taxonomy";

/** Those of the latest ill-suited conversations. */
export async function loadMisfits(
  db: Database,
  projectId: string,
  limit = MISFITS_READ,
): Promise<Misfit[]> {
  const { conversationId, suggestions, startedAt } = classifications;
  const rows = await db
    .select({ conversationId, suggestions })
    .from(classifications)
    .where(and(eq(classifications.projectId, projectId), isNotNull(suggestions)))
    // Ids differ from one import of a file to the next, so they must not break ties.
    .orderBy(desc(startedAt), suggestions)
    .limit(limit);
  return rows.map((row) => ({ ...row, suggestions: row.suggestions ?? [] }));
}

/** The intents that the latest ill-suited conversations suggest. */
export async function loadCandidates(
  db: Database,
  projectId: string,
  taxonomy: Taxonomy,
): Promise<Candidate[]> {
  return candidatesFrom(await loadMisfits(db, projectId), taxonomy.dismissedKeys);
}
