import { and, eq, exists, isNull, lt, or, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { projects } from "@/db/schema/projects";
import { taxonomies } from "@/db/schema/taxonomy";
import { isAnyOf } from "@/db/sql";
import { isOutage } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { chunks } from "@/lib/util/collections";
import { classifyBatch } from "./classify-batch";
import { grow } from "./grow";
import { settledIds } from "./settled-ids";
import type { Taxonomy } from "./taxonomy";
import { lockTaxonomy } from "./taxonomy-store";

const BATCH_SIZE = 500;

/** New conversations go before history, which an edit may have made long. */
async function dueIds(tx: Database, projectId: string, version: number, limit: number) {
  const { classifiedUnder } = conversations;
  const fresh = await settledIds(tx, projectId, isNull(classifiedUnder)).limit(limit);
  const room = limit - fresh.length;
  const stale =
    room > 0 ? await settledIds(tx, projectId, lt(classifiedUnder, version)).limit(room) : [];
  return [...fresh, ...stale].map(({ id }) => id);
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
    if (isOutage(error)) throw error;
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
    const batch = await dueIds(tx, projectId, taxonomy.version, BATCH_SIZE);
    if (batch.length === 0) return 0;

    await classifyAroundFaults(tx, projectId, taxonomy, batch);
    // Growing only once all is read keeps the taxonomy independent of how batches fall.
    const isLast = (await dueIds(tx, projectId, taxonomy.version, 1)).length === 0;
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
