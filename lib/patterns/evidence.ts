import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { occurrences, patternVariants } from "@/db/schema/patterns";
import { loadDataSpan } from "@/lib/analytics/data-span";
import { matching, type ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters } from "@/lib/analytics/filters";
import { loadTrend } from "@/lib/analytics/trend";
import { loadCallsById } from "@/lib/conversations/load-calls";
import { readCall } from "@/lib/conversations/reading/read-call";
import { countConversations, ITS_CONVERSATION, ITS_VARIANT } from "./impact";

/** One pattern's conversations, within the filters. */
export interface PatternSlice {
  project: ProjectScope;
  patternId: string;
  filters: Filters;
}

function within({ project, patternId, filters }: PatternSlice): SQL | undefined {
  return and(matching(project, filters), eq(patternVariants.patternId, patternId));
}

const mostFirst = () => desc(countConversations());

/** The commonest first. */
export function loadVariants(db: Database, slice: PatternSlice, limit = 50) {
  const { id, tool, ordinal } = patternVariants;
  const wording = sql<string | null>`min(${occurrences.wording})`;
  return db
    .select({ id, tool, wording, conversations: countConversations() })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(within(slice))
    .groupBy(id, tool, ordinal)
    .orderBy(mostFirst(), ordinal)
    .limit(limit);
}
export type Variant = Awaited<ReturnType<typeof loadVariants>>[number];

/** The worst hit first. */
export function loadCustomersHit(db: Database, slice: PatternSlice, limit = 50) {
  const { customer } = conversations;
  return db
    .select({ customer, conversations: countConversations() })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(within(slice))
    .groupBy(customer)
    .orderBy(mostFirst(), customer)
    .limit(limit);
}
export type CustomerHit = Awaited<ReturnType<typeof loadCustomersHit>>[number];

/** Drawn over all of the project's traffic, so that the quiet after a fix shows. */
export async function loadPatternTrend(
  db: Database,
  { project, patternId, filters }: PatternSlice,
) {
  const span = await loadDataSpan(db, project);
  return loadTrend(db, project, { ...span, ...filters, pattern: patternId });
}

const CANDIDATES = 200;

/** One from each customer before a second from any, and no ask twice while another is left. */
function spread<Row extends { customer: string | null; askKey: string | null }>(
  rows: readonly Row[],
  limit: number,
): Row[] {
  const chosen: Row[] = [];
  const repeats = (row: Row) =>
    chosen.filter(({ customer }) => customer === row.customer).length +
    chosen.filter(({ askKey }) => askKey === row.askKey).length;
  const left = [...rows];
  while (chosen.length < limit && left.length > 0) {
    const fewest = Math.min(...left.map(repeats));
    chosen.push(
      ...left.splice(
        left.findIndex((row) => repeats(row) === fewest),
        1,
      ),
    );
  }
  return chosen;
}

/** Recent conversations that show the pattern, failures first, each with the calls in question. */
export async function loadExamples(db: Database, slice: PatternSlice, limit = 5) {
  const { id, projectId, revisionId, customer, startedAt, verdict, askCallId } = conversations;
  const { effect, callIds, askKey } = occurrences;
  const ask = sql`(
    select ask from ${callPayloads} where project_id = ${projectId} and call_id = ${askCallId}
  )`.mapWith(callPayloads.ask) as SQL<string | null>;
  const reason = sql<string | null>`(
    select reason from ${grades} grade
    where grade.project_id = ${projectId} and grade.id = ${conversations.gradeId}
  )`;
  const about = { conversationId: id, revisionId, customer, startedAt, verdict, ask, reason };
  const rows = await db
    .select({ ...about, effect, callIds, askKey })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(within(slice))
    .orderBy(sql`${effect} <> 'failed'`, desc(startedAt), id)
    .limit(CANDIDATES);

  const oneEach = new Map(rows.map((row) => [row.conversationId, row]));
  const chosen = spread([...oneEach.values()], limit);
  const wanted = chosen.flatMap((row) => row.callIds);
  const calls = (await loadCallsById(db, slice.project.id, wanted)).map(readCall);
  return chosen.map(({ callIds: ids, askKey: _askKey, ...example }) => ({
    ...example,
    calls: calls.filter((call) => ids.includes(call.id)),
  }));
}
export type Example = Awaited<ReturnType<typeof loadExamples>>[number];
