import { and, arrayContains, asc, desc, eq, gt, gte, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { type GraderVersion, grades } from "@/db/schema/grades";
import { occurrences, type PatternRow, patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import type { Fraction } from "@/lib/model/statistics";
import { awaitsExamination } from "@/lib/patterns/examine-due";
import { ITS_CONVERSATION, ITS_VARIANT } from "@/lib/patterns/impact";

/** A conversation that the pattern could have struck. */
export interface Exposure {
  startedAt: Date;
  struck: boolean;
  /** Its grade or its occurrences may still change. */
  unsettled: boolean;
}

export interface Watched extends PatternRow {
  tools: string[];
}

export interface Window {
  /** Exclusive. */
  after?: Date;
  from?: Date;
  until?: Date;
  take: "first" | "last";
  limit: number;
}

const ITS_GRADE = and(
  eq(grades.projectId, conversations.projectId),
  eq(grades.id, conversations.gradeId),
);

/** Mended routing stops calls to the tool, so there the whole server's traffic is the base. */
function couldBeStruck({ tools, server, result }: Watched): SQL | undefined {
  if (tools.length === 0 || result === "misrouted_tool") {
    return server === null ? undefined : arrayContains(conversations.servers, [server]);
  }
  return sql`exists (
    select from ${calls}
    where ${calls.projectId} = ${conversations.projectId}
      and ${calls.conversationId} = ${conversations.id}
      and ${isAnyOf(calls.tool, tools)}
      and ${calls.server} is not distinct from ${server}
  )`;
}

/** Counting these as spared would verify any fix while the judge is behind. */
function awaitsJudge(version: GraderVersion | null): SQL {
  if (!version?.judge) return sql`false`;
  const { verdict, judgeState } = conversations;
  return sql`(${verdict} = 'undecided' and coalesce(${judgeState} in ('waiting', 'backfill'), true))`;
}

/** Under one grader version. An unmeasurable conversation has none, and can still meet an error. */
export function loadExposures(
  db: Database,
  pattern: Watched,
  version: GraderVersion | null,
  { after, from, until, take, limit }: Window,
): Promise<Exposure[]> {
  const { id, projectId, startedAt } = conversations;
  const struck = sql<boolean>`exists (
    select from ${occurrences} join ${patternVariants} on ${ITS_VARIANT}
    where ${ITS_CONVERSATION} and ${patternVariants.patternId} = ${pattern.id}
  )`;
  const ungraded =
    pattern.kind === "failure" ? sql`${conversations.verdict} = 'pending'` : sql`true`;
  const unsettled = sql<boolean>`coalesce(${awaitsExamination} or ${awaitsJudge(version)}, false)`;
  const direction = take === "first" ? asc : desc;
  return db
    .select({ startedAt, struck, unsettled })
    .from(conversations)
    .leftJoin(grades, ITS_GRADE)
    .where(
      and(
        eq(projectId, pattern.projectId),
        after && gt(startedAt, after),
        from && gte(startedAt, from),
        until && lt(startedAt, until),
        sql`coalesce(${grades.graderVersion} = ${version?.number ?? null}, ${ungraded})`,
        couldBeStruck(pattern),
      ),
    )
    .orderBy(direction(startedAt), direction(id))
    .limit(limit);
}

export function shareStruck(exposures: readonly Exposure[]): Fraction {
  const settled = exposures.filter(({ unsettled }) => !unsettled);
  return { count: settled.filter(({ struck }) => struck).length, total: settled.length };
}

/** When the pattern first struck, or first struck again after `since`. */
export async function onsetOf(db: Database, pattern: PatternRow, since: Date | null) {
  const [first] = await db
    .select({ startedAt: conversations.startedAt })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .innerJoin(conversations, ITS_CONVERSATION)
    .where(
      and(
        eq(patternVariants.projectId, pattern.projectId),
        eq(patternVariants.patternId, pattern.id),
        since ? gte(conversations.startedAt, since) : undefined,
      ),
    )
    .orderBy(conversations.startedAt)
    .limit(1);
  return first?.startedAt ?? null;
}
