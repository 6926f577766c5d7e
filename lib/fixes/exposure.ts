import {
  and,
  arrayContains,
  asc,
  desc,
  eq,
  gt,
  gte,
  isNotNull,
  lt,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { type GraderVersion, graderVersions, grades } from "@/db/schema/grades";
import { occurrences, type PatternRow, patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { isDue } from "@/lib/conversations/due-threads";
import { isAsGraded, itsGrade } from "@/lib/conversations/standing-sql";
import { ITS_CONVERSATION, ITS_VARIANT } from "@/lib/counts/occurrence-sql";
import { isDrawn } from "@/lib/judge/sampling";
import { hasUnplacedVariant } from "@/lib/patterns/place-variants";
import type { Fraction } from "@/lib/util/statistics";

/** A conversation that the pattern could have struck. */
export interface Exposure {
  startedAt: Date;
  struck: boolean;
  /** Its grade or its occurrences may still change. */
  unsettled: boolean;
  /** The judge failed on it, or its backfill was cancelled. */
  unread: boolean;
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
  /** Also those that earlier grader versions graded. */
  anyVersion?: boolean;
}

/** So few hardly move a rate. With more, a sample waits until the judge has read them. */
const MAX_UNREAD_SHARE = 0.05;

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

const isUndecided = eq(conversations.verdict, "undecided");
const { judgeState } = conversations;

/** Its occurrences have yet to be found, or to be placed in their patterns. */
const awaitsPass = or(eq(conversations.verdict, "pending"), isDue, hasUnplacedVariant);

/** Counting these as spared would verify any fix while the judge is behind or failing. */
const awaitsJudge = sql`(${isUndecided} and coalesce(${judgeState} in ('waiting', 'backfill'), true))`;
const isUnread = sql`(${isUndecided} and ${judgeState} in ('failed', 'not_sampled'))`;

/** The judge's sample, drawn from what the rules decide too, so that neither outweighs the other. */
function isInEvenSample(inWindow: SQL | undefined): SQL {
  const rate = sql`select min(${conversations.judgeProbability}) from ${conversations} where ${inWindow}`;
  return sql`coalesce(${isDrawn(rate)}, true)`;
}

/** A new judge changes nothing in a grade by the rules. */
function isComparableWith({ projectId, number, rulesVersion }: GraderVersion): SQL {
  return sql`(${grades.graderVersion} = ${number} or ${grades.gradedBy} = 'rules' and ${grades.graderVersion} in (
    select number from ${graderVersions}
    where project_id = ${projectId} and rules_version = ${rulesVersion}
  ))`;
}

/** Only a silent failure depends on the grader. Errors and signals show in any conversation. */
export function loadExposures(
  db: Database,
  pattern: Watched,
  version: GraderVersion | null,
  { after, from, until, take, limit, anyVersion }: Window,
): Promise<Exposure[]> {
  const { id, projectId, startedAt, verdict } = conversations;
  const grader = pattern.kind === "failure" ? version : null;
  const ifJudged = (condition: SQL) => (grader?.judge ? condition : sql`false`);
  const inWindow = and(
    eq(projectId, pattern.projectId),
    after && gt(startedAt, after),
    from && gte(startedAt, from),
    until && lt(startedAt, until),
  );
  const isGradedAsWanted = (live: GraderVersion) =>
    anyVersion ? isNotNull(grades.id) : eq(grades.graderVersion, live.number);
  const struck = sql<boolean>`${grader ? isComparableWith(grader) : sql`true`} and exists (
    select from ${occurrences} join ${patternVariants} on ${ITS_VARIANT}
    where ${ITS_CONVERSATION} and ${patternVariants.patternId} = ${pattern.id}
  )`;
  const direction = take === "first" ? asc : desc;
  return db
    .select({
      startedAt,
      struck: sql<boolean>`coalesce(${struck}, false)`,
      unsettled: sql<boolean>`coalesce(${awaitsPass} or ${ifJudged(awaitsJudge)}, false)`,
      unread: sql<boolean>`coalesce(${ifJudged(isUnread)}, false)`,
    })
    .from(conversations)
    .leftJoin(grades, itsGrade)
    .where(
      and(
        inWindow,
        grader ? or(eq(verdict, "pending"), isGradedAsWanted(grader)) : undefined,
        // Reviewers read one period and not the next, so what only they found would seem to go away.
        grader ? isAsGraded : undefined,
        grader?.judge ? isInEvenSample(inWindow) : undefined,
        couldBeStruck(pattern),
      ),
    )
    .orderBy(direction(startedAt), direction(id))
    .limit(limit);
}

/** For a baseline. What is in doubt counts as spared, which can only make a fix harder to verify. */
export function leastShareStruck(exposures: readonly Exposure[]): Fraction {
  return { count: exposures.filter(({ struck }) => struck).length, total: exposures.length };
}

/** Of those that are not in doubt. */
export function shareStruck(exposures: readonly Exposure[]): Fraction {
  const read = exposures.filter(({ unread }) => !unread);
  const areFewUnread = exposures.length - read.length <= MAX_UNREAD_SHARE * exposures.length;
  return leastShareStruck((areFewUnread ? exposures : read).filter(({ unsettled }) => !unsettled));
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
