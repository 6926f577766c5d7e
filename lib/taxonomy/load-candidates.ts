import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { classifications } from "@/db/schema/taxonomy";
import { type Candidate, candidatesFrom, type Misfit } from "./growth";
import type { Taxonomy } from "./taxonomy";

export const MISFITS_READ = 2000;

/** Those of the latest ill-suited conversations. */
export async function loadMisfits(db: Database, projectId: string): Promise<Misfit[]> {
  const { conversationId, suggestions, startedAt } = classifications;
  const rows = await db
    .select({ conversationId, suggestions })
    .from(classifications)
    .where(and(eq(classifications.projectId, projectId), isNotNull(suggestions)))
    // Ids differ from one import of a file to the next, so they must not break ties.
    .orderBy(desc(startedAt), suggestions)
    .limit(MISFITS_READ);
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
