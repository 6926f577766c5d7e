import { and, count, countDistinct, desc, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { recoveries, signals } from "@/db/schema/signals";
import { isAnyOf } from "@/db/sql";
import type { ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters } from "@/lib/analytics/filters";
import { total } from "@/lib/analytics/tally-sql";
import { loadCallsById } from "@/lib/conversations/load-calls";
import { readCall } from "@/lib/conversations/reading/read-call";
import type { ReadCall } from "@/lib/model/reading";
import type { SeenKind } from "@/lib/model/signals";
import type { SignalTotal } from "@/lib/signals/suggestions";
import { itsConversation, seenWithin } from "./tool-list";

const CALLS_SHOWN = 6;

/** By tool and kind, the most widespread first. */
export function loadSignalTotals(
  db: Database,
  project: ProjectScope,
  filters: Filters,
): Promise<SignalTotal[]> {
  const { server, tool, kind } = signals;
  const affected = countDistinct(signals.conversationId);
  return db
    .select({
      ...{ server, tool, kind },
      conversations: affected,
      wastedCalls: total(signals.wastedCalls),
      wastedBytes: total(signals.wastedBytes),
    })
    .from(signals)
    .innerJoin(conversations, itsConversation(signals))
    .where(seenWithin(signals, project, filters))
    .groupBy(server, tool, kind)
    .orderBy(desc(affected), tool, kind);
}

export interface SignalExample {
  conversationId: string;
  calls: ReadCall[];
  /** How many more calls the run had. */
  more: number;
}

/** The latest, preferring those that have an ask, since they have the agent's intent too. */
export async function loadSignalExamples(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  kind: SeenKind,
  limit = 2,
): Promise<SignalExample[]> {
  const rows = await db
    .select({ conversationId: signals.conversationId, callIds: signals.callIds })
    .from(signals)
    .innerJoin(conversations, itsConversation(signals))
    .where(and(seenWithin(signals, project, filters), eq(signals.kind, kind)))
    .orderBy(sql`${conversations.askCallId} is null`, desc(conversations.startedAt))
    .limit(limit);
  const calls = await loadCallsById(
    db,
    project.id,
    rows.flatMap(({ callIds }) => callIds.slice(0, CALLS_SHOWN)),
  );
  return rows.map(({ conversationId, callIds }) => {
    const shown = calls.filter(({ id }) => callIds.slice(0, CALLS_SHOWN).includes(id));
    return { conversationId, calls: shown.map(readCall), more: callIds.length - shown.length };
  });
}

/** For each kind of error of each tool, the one least often got over first. */
export function loadRecoveries(db: Database, project: ProjectScope, filters: Filters) {
  const { server, tool, cause, callsTaken, millisecondsTaken } = recoveries;
  const median = (column: object) =>
    sql<number | null>`percentile_cont(0.5) within group (order by ${column})`;
  return db
    .select({
      ...{ server, tool, cause },
      conversations: count(),
      recovered: count(callsTaken),
      medianCalls: median(callsTaken),
      medianMs: median(millisecondsTaken),
    })
    .from(recoveries)
    .innerJoin(conversations, itsConversation(recoveries))
    .where(seenWithin(recoveries, project, filters))
    .groupBy(server, tool, cause)
    .orderBy(sql`count(*) - count(${callsTaken}) desc`, desc(count()), tool, cause);
}
export type RecoveryRow = Awaited<ReturnType<typeof loadRecoveries>>[number];

export function loadSignalsOf(db: Database, projectId: string, conversationIds: readonly string[]) {
  return db
    .select()
    .from(signals)
    .where(and(eq(signals.projectId, projectId), isAnyOf(signals.conversationId, conversationIds)))
    .orderBy(signals.conversationId, signals.position);
}
export type SignalRow = typeof signals.$inferSelect;
