import { and, eq, exists } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { occurrences, patterns, patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { matching, type ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters } from "@/lib/analytics/filters";
import {
  countConversations,
  countTexts,
  type Impact,
  ITS_CONVERSATION,
  ITS_VARIANT,
} from "./impact";

export type Reach = Pick<Impact, "conversations" | "customers">;

/** By pattern, for when the whole of its impact is not worth the time. */
export async function loadReach(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  patternIds: readonly string[],
): Promise<Map<string, Reach>> {
  const rows = await db
    .select({
      id: patternVariants.patternId,
      conversations: countConversations(),
      customers: countTexts(conversations.customer),
    })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(and(matching(project, filters), isAnyOf(patternVariants.patternId, patternIds)))
    .groupBy(patternVariants.patternId);
  return new Map(rows.map(({ id, ...reach }) => [id, reach]));
}

/** The ids of the patterns that occur at all within the filters. */
export async function findOccurring(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<Set<string>> {
  const itsOccurrences = db
    .select({ id: occurrences.conversationId })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(and(matching(project, filters), eq(patternVariants.patternId, patterns.id)));
  const rows = await db
    .select({ id: patterns.id })
    .from(patterns)
    .where(and(eq(patterns.projectId, project.id), exists(itsOccurrences)));
  return new Set(rows.map(({ id }) => id));
}
