import { and, countDistinct, desc, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { occurrences } from "@/db/schema/patterns";
import { ITS_CONVERSATION, occursIn } from "@/lib/counts/occurrence-sql";
import { matching } from "@/lib/filters/filter-sql";
import type { PatternSlice } from "./evidence";

const MOST_THINGS = 30;
/** The latest, so that the cost does not grow with the history. */
const MOST_READ = 2_000;

/** What a pattern's conversations looked for in vain, the most wanted first. */
export async function loadSought(db: Database, { project, patternId, filters }: PatternSlice) {
  const { id, startedAt } = conversations;
  const latest = db
    .select({ id, startedAt, subject: occurrences.subject })
    .from(occurrences)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(
      and(
        matching(project, filters),
        await occursIn(db, project.id, [patternId]),
        isNotNull(occurrences.subject),
      ),
    )
    .orderBy(desc(startedAt))
    .limit(MOST_READ)
    .as("latest");
  const thing = sql`lower(${latest.subject})`;
  return db
    .select({
      thing: sql<string>`min(${latest.subject})`,
      conversations: countDistinct(latest.id),
      latestConversationId: sql<string>`(array_agg(${latest.id} order by ${latest.startedAt} desc))[1]`,
    })
    .from(latest)
    .groupBy(thing)
    .orderBy(desc(countDistinct(latest.id)), thing)
    .limit(MOST_THINGS);
}

export type SoughtThing = Awaited<ReturnType<typeof loadSought>>[number];
