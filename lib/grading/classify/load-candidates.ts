import { and, desc, eq, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { classifications } from "@/db/schema/taxonomy";
import { type Candidate, candidatesFrom } from "./growth";
import type { Taxonomy } from "./taxonomy";

const WISHES_READ = 2000;

/** The intents that the latest ill-suited conversations suggest. */
export async function loadCandidates(
  db: Database,
  projectId: string,
  taxonomy: Taxonomy,
): Promise<Candidate[]> {
  const { conversationId, suggestions, startedAt } = classifications;
  const rows = await db
    .select({ conversationId, suggestions })
    .from(classifications)
    .where(and(eq(classifications.projectId, projectId), isNotNull(suggestions)))
    // Ids differ from one import of a file to the next, so they must not break ties.
    .orderBy(desc(startedAt), suggestions)
    .limit(WISHES_READ);
  const wishes = rows.map((row) => ({ ...row, suggestions: row.suggestions ?? [] }));
  return candidatesFrom(wishes, taxonomy.dismissedKeys);
}
