import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { type Stitch, stitches } from "@/db/schema/stitches";
import type { Stretch } from "./due-threads";

/** With the stretch of its thread from the first of its calls to the last. */
export type PlacedStitch = Stitch & Stretch;

export function callIdsOf(stitch: Pick<Stitch, "firstCallIds" | "secondCallIds">): string[] {
  return [...stitch.firstCallIds, ...stitch.secondCallIds];
}

const CALL_IDS = sql`(${stitches.firstCallIds} || ${stitches.secondCallIds})`;

/** A condition on stitches: it names one of these calls. */
export const namesAnyOf = (callIds: readonly string[]) =>
  sql`${CALL_IDS} && ${sql.param(callIds)}::text[]`;

/** Oldest first. The thread is looked up through the calls, since a mask or a late span can change it. */
export function loadStitches(
  db: Database,
  projectId: string,
  { threadKeys, where }: { threadKeys?: readonly string[]; where?: SQL },
): Promise<PlacedStitch[]> {
  const stretch = db
    .select({
      threadKey: calls.threadKey,
      startedAt: sql`min(${calls.timestamp})`.mapWith(calls.timestamp).as("started_at"),
      endedAt: sql`max(${calls.timestamp})`.mapWith(calls.timestamp).as("ended_at"),
      callCount: sql`count(*)`.mapWith(Number).as("call_count"),
    })
    .from(calls)
    .where(and(eq(calls.projectId, projectId), sql`${calls.id} = any(${CALL_IDS})`))
    .groupBy(calls.threadKey)
    .as("stretch");
  const { threadKey, startedAt, endedAt, callCount } = stretch;
  const inThreads = threadKeys && sql`stretch.thread_key = any(${sql.param(threadKeys)}::text[])`;
  return db
    .select({ ...getTableColumns(stitches), threadKey, startedAt, endedAt, callCount })
    .from(stitches)
    .crossJoinLateral(stretch)
    .where(and(eq(stitches.projectId, projectId), where, inThreads))
    .orderBy(stitches.createdAt, stitches.id);
}

/** Takes the ids of erased calls out of every stitch. One that is left with a single part goes. */
export async function forgetErasedStitches(tx: Database, projectId: string): Promise<void> {
  const { firstCallIds, secondCallIds } = stitches;
  const inProject = eq(stitches.projectId, projectId);
  const stored = (ids: typeof firstCallIds | typeof secondCallIds) => sql`array(
    select id from ${calls} where project_id = ${projectId} and id = any(${ids}) order by timestamp, id
  )`;
  await tx
    .update(stitches)
    .set({ firstCallIds: stored(firstCallIds), secondCallIds: stored(secondCallIds) })
    .where(inProject);
  await tx.delete(stitches).where(and(inProject, sql`'{}' in (${firstCallIds}, ${secondCallIds})`));
}
