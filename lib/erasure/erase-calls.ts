import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { deleteOutdatedCounts } from "@/db/daily-counts";
import { isEmbedded, purgeFiles } from "@/db/embedded/purge";
import { calls, imports } from "@/db/schema/calls";
import { unfinishedErasures } from "@/db/schema/erasures";
import { sharedCalls } from "@/db/schema/sources";
import { deleteAnyOf, isAnyOf } from "@/db/sql";
import { removeCalls } from "@/lib/ingest/remove-calls";
import { deleteUnusedNames } from "./names";
import { deleteQuotes } from "./quotes";

const BATCH_CALLS = 2_000;

export async function markUnfinished(db: Database, projectId: string): Promise<void> {
  await db.insert(unfinishedErasures).values({ projectId });
}

/** The ids of the imports that held any of these calls. */
export const importsHolding = (projectId: string, where: SQL | undefined) => sql`(
  select unnest(array[${calls.importId}, ${sharedCalls.importId}])
  from ${calls}
  left join ${sharedCalls}
    on ${sharedCalls.projectId} = ${projectId} and ${sharedCalls.callId} = ${calls.id}
  where ${and(eq(calls.projectId, projectId), where)}
)`;

/** An import's doubts and rejections quote its records. Their counts stay. */
async function forgetWarnings(db: Database, projectId: string, callIds: readonly string[]) {
  const holders = importsHolding(projectId, isAnyOf(calls.id, callIds));
  await db
    .update(imports)
    .set({ doubts: null, rejections: null })
    .where(and(eq(imports.projectId, projectId), sql`${imports.id} in ${holders}`));
}

/** In batches, so that grading is not held up. Returns how many. `finishErasures` comes next. */
export async function eraseCalls(
  db: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<number> {
  let erased = 0;
  for (;;) {
    const batch = await db
      .select({ id: calls.id })
      .from(calls)
      .where(and(eq(calls.projectId, projectId), where))
      .limit(BATCH_CALLS);
    if (batch.length === 0) return erased;
    const ids = batch.map(({ id }) => id);
    await forgetWarnings(db, projectId, ids);
    erased += await db.transaction(async (tx) => {
      await markUnfinished(tx, projectId);
      return removeCalls(tx, projectId, ids);
    });
  }
}

/**
 * Removes what was made of the calls that have been erased, and then their bytes. It goes by what
 * is left, so the worker can finish for a process that was killed halfway.
 */
export async function finishErasures(db: Database, projectId: string): Promise<void> {
  const marks = await db
    .select()
    .from(unfinishedErasures)
    .where(eq(unfinishedErasures.projectId, projectId));
  if (marks.length === 0) return;

  await deleteQuotes(db, projectId);
  await deleteUnusedNames(db, projectId);
  await db.transaction((tx) => deleteOutdatedCounts(tx, projectId));
  if (await isEmbedded(db)) await purgeFiles(db);
  await deleteAnyOf(
    db,
    projectId,
    unfinishedErasures,
    unfinishedErasures.id,
    marks.map(({ id }) => id),
  );
}
