import { and, eq, exists, isNotNull, isNull, lt, or, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { projects } from "@/db/schema/projects";
import { taxonomies } from "@/db/schema/taxonomy";
import { isAnyOf } from "@/db/sql";
import { isUnreachable } from "@/db/unreachable";
import { chunks } from "@/lib/model/collections";
import { logFault } from "@/lib/runtime/log";
import { classifyBatch } from "./classify-batch";
import { adopt, CONVERSATIONS_COUNTED, nextRound } from "./growth";
import { loadCandidates } from "./load-candidates";
import type { Taxonomy } from "./taxonomy";
import { lockTaxonomy, saveTaxonomy } from "./taxonomy-store";

const BATCH_SIZE = 500;

/** Ids of a project's conversations that have settled at least once. */
export function settledIds(db: Database, projectId: string | typeof projects.id, where?: SQL) {
  return db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isNotNull(conversations.revisionId), where));
}

/** New conversations go before history, which an edit may have made long. */
async function dueIds(tx: Database, projectId: string, version: number): Promise<string[]> {
  const { classifiedUnder } = conversations;
  const fresh = await settledIds(tx, projectId, isNull(classifiedUnder)).limit(BATCH_SIZE);
  const stale = await settledIds(tx, projectId, lt(classifiedUnder, version)).limit(BATCH_SIZE);
  return [...fresh, ...stale].map(({ id }) => id);
}

async function grow(tx: Database, projectId: string, taxonomy: Taxonomy): Promise<void> {
  const candidates = await loadCandidates(tx, projectId, taxonomy);
  if (candidates.length === 0) return;
  const count = await tx.$count(
    settledIds(tx, projectId).limit(CONVERSATIONS_COUNTED).as("counted"),
  );
  const round = nextRound(taxonomy, candidates, count);
  if (round.length > 0) await saveTaxonomy(tx, projectId, adopt(taxonomy, round));
}

/** Halves a batch that fails until the conversation at fault is alone, and leaves that one out. */
async function classifyAroundFaults(
  tx: Database,
  projectId: string,
  taxonomy: Taxonomy,
  ids: string[],
): Promise<void> {
  try {
    await tx.transaction((savepoint) => classifyBatch(savepoint, projectId, taxonomy, ids));
  } catch (error) {
    if (isUnreachable(error)) throw error;
    if (ids.length > 1) {
      for (const half of chunks(ids, Math.ceil(ids.length / 2))) {
        await classifyAroundFaults(tx, projectId, taxonomy, half);
      }
      return;
    }
    logFault(error, `Conversation ${ids[0]} could not be classified`);
    await tx
      .update(conversations)
      .set({ intentId: null, classifiedUnder: taxonomy.version })
      .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)));
  }
}

/** Classifies one batch, and returns its size. Repeat until that is 0. */
export function classifyDue(db: Database, projectId: string): Promise<number> {
  return db.transaction(async (tx) => {
    const taxonomy = await lockTaxonomy(tx, projectId);
    const due = await dueIds(tx, projectId, taxonomy.version);
    if (due.length === 0) return 0;

    const batch = due.slice(0, BATCH_SIZE);
    await classifyAroundFaults(tx, projectId, taxonomy, batch);
    // Growing only once all is read keeps the taxonomy independent of how batches fall.
    const isLast = (await dueIds(tx, projectId, taxonomy.version)).length === 0;
    if (isLast) await grow(tx, projectId, taxonomy);
    return batch.length;
  });
}

export async function projectsToClassify(db: Database): Promise<string[]> {
  const { classifiedUnder } = conversations;
  const hasAny = (where: SQL) => exists(settledIds(db, projects.id, where));
  const rows = await db
    .select({ id: projects.id })
    .from(projects)
    .leftJoin(taxonomies, eq(taxonomies.projectId, projects.id))
    .where(or(hasAny(isNull(classifiedUnder)), hasAny(lt(classifiedUnder, taxonomies.version))));
  return rows.map(({ id }) => id);
}
