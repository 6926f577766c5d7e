import { and, eq, exists, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockPatterns, lockStandings, type Standing } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { projects } from "@/db/schema/projects";
import { isAnyOf } from "@/db/sql";
import { saveOccurrences } from "@/lib/patterns/save-occurrences";
import type { Examined, Finder, Occurrence, Source } from "@/lib/patterns/source";
import { SOURCES, SOURCES_VERSION } from "@/lib/patterns/sources/all";
import { logFault } from "@/lib/runtime/log";
import { saveObservations } from "@/lib/signals/save-observations";
import { loadExamined } from "./load-examined";

const BATCH_CONVERSATIONS = 500;
/** A batch's payloads are held in memory together. */
const BATCH_CALLS = 2_000;

const { id, revisionId, gradeId, examinedGradeId, examinedUnder, callCount } = conversations;

// A literal, which lets the planner use the partial indexes.
const isSettled = sql`${conversations.verdict} <> 'pending'`;

/** Each has an index. New traffic goes before history, which new sources may have made long. */
const REASONS_TO_EXAMINE = [
  sql`${gradeId} is distinct from ${examinedGradeId}`,
  isNull(examinedUnder),
  lt(examinedUnder, SOURCES_VERSION),
];

/** Whether a conversation's occurrences have yet to catch up with it. */
export const awaitsExamination = sql`(not (${isSettled}) or ${or(...REASONS_TO_EXAMINE)})`;

function due(db: Database, projectId: string | typeof projects.id, reason: SQL) {
  return db
    .select({ id, revisionId, gradeId, callCount })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isSettled, reason));
}

async function nextBatch(tx: Database, projectId: string) {
  for (const reason of REASONS_TO_EXAMINE) {
    // The revision's hash breaks ties, so the same traffic always gives the same patterns.
    const rows = await due(tx, projectId, reason)
      .orderBy(conversations.startedAt, revisionId)
      .limit(BATCH_CONVERSATIONS);
    let calls = 0;
    const firstLeftOut = rows.findIndex((row) => {
      calls += row.callCount;
      return calls > BATCH_CALLS;
    });
    if (rows.length > 0) return firstLeftOut < 0 ? rows : rows.slice(0, firstLeftOut + 1);
  }
  return [];
}

function isSameStanding(read: Standing | undefined, now: Standing | undefined): boolean {
  return now !== undefined && now.revisionId === read?.revisionId && now.gradeId === read.gradeId;
}

/** One conversation that trips a source must not hold up the rest. */
function findSafely(find: Finder, conversation: Examined): Occurrence[] {
  try {
    return find(conversation);
  } catch (error) {
    logFault(error, "A source of patterns failed on a conversation");
    return [];
  }
}

/**
 * Finds the occurrences in one batch of new or changed conversations, and returns its size.
 * Repeat until that is 0. Rows are locked only at the end, and any that changed meanwhile stay due.
 */
export function examineDue(
  db: Database,
  projectId: string,
  sources: readonly Source[] = SOURCES,
): Promise<number> {
  return db.transaction(async (tx) => {
    await lockPatterns(tx, projectId);
    const batch = new Map((await nextBatch(tx, projectId)).map((row) => [row.id, row]));
    if (batch.size === 0) return 0;

    const examined = await loadExamined(tx, projectId, [...batch.values()]);
    const finders: Finder[] = [];
    for (const source of sources) {
      finders.push("prepare" in source ? await source.prepare(tx, projectId, examined) : source);
    }
    const findings = examined.map((conversation) => ({
      conversation,
      found: finders.flatMap((find) => findSafely(find, conversation)),
    }));

    const locked = await lockStandings(
      tx,
      projectId,
      and(isAnyOf(id, [...batch.keys()]), isSettled),
    );
    const isUnchanged = (id: string) => isSameStanding(batch.get(id), locked.get(id));
    const unchanged = [...batch.keys()].filter(isUnchanged);
    const current = findings.filter(({ conversation }) => isUnchanged(conversation.id));
    await saveOccurrences(tx, projectId, current);
    await saveObservations(
      tx,
      projectId,
      current.map(({ conversation }) => conversation),
    );
    await tx
      .update(conversations)
      .set({ examinedUnder: SOURCES_VERSION, examinedGradeId: sql`${gradeId}` })
      .where(and(eq(conversations.projectId, projectId), isAnyOf(id, unchanged)));
    return batch.size;
  });
}

/** For a source whose answer depends on more than the conversation: has these read again. */
export async function examineAgain(db: Database, projectId: string, where: SQL): Promise<void> {
  await db.transaction(async (tx) => {
    await lockPatterns(tx, projectId);
    const ids = [...(await lockStandings(tx, projectId, where)).keys()];
    await tx
      .update(conversations)
      .set({ examinedUnder: null })
      .where(and(eq(conversations.projectId, projectId), isAnyOf(id, ids)));
  });
}

export async function projectsToExamine(db: Database): Promise<string[]> {
  const rows = await db
    .select({ id: projects.id })
    .from(projects)
    .where(or(...REASONS_TO_EXAMINE.map((reason) => exists(due(db, projects.id, reason)))));
  return rows.map((row) => row.id);
}
