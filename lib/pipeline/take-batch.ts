import { and, eq, lte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { shareProject, takeThreads } from "@/db/locks";
import { type DueThread, dueThreads } from "@/db/schema/queues";
import { insertMany, isAnyOf } from "@/db/sql";
import { BATCH_BYTES } from "@/lib/calls/sized-batch";
import type { Stretch } from "@/lib/conversations/due-threads";
import { findStaleSittings, overlaps, type Sitting } from "@/lib/conversations/stale-sittings";
import { liveVersion } from "@/lib/judge/versions";
import { distinct, isNonEmpty, sum } from "@/lib/util/collections";
import { doWhatWorks } from "./around-faults";
import { runPass } from "./pass";

// A batch is one transaction, and on the embedded database pages wait for it.
const BATCH_ROWS = 200;
const BATCH_CALLS = 1_500;

export const NEXT_TRY = sql`now() + interval '1 hour'`;

export const isDueNow = (projectId: string) =>
  and(eq(dueThreads.projectId, projectId), lte(dueThreads.dueAt, sql`now()`));

/** At least the first, however large. */
function firstThatFit<Item extends Stretch>(items: Item[], bytesOf = (_: Item) => 0): Item[] {
  const spent = { calls: 0, bytes: 0 };
  return items.filter((item, index) => {
    spent.calls += item.callCount;
    spent.bytes += bytesOf(item);
    return index === 0 || (spent.calls <= BATCH_CALLS && spent.bytes <= BATCH_BYTES);
  });
}

/** The rows that have waited longest, but for those whose threads another batch has. */
async function claim(tx: Database, projectId: string): Promise<DueThread[]> {
  const oldest = await tx
    .select()
    .from(dueThreads)
    .where(isDueNow(projectId))
    .orderBy(dueThreads.dueAt, dueThreads.id)
    .limit(BATCH_ROWS)
    .for("update", { skipLocked: true });
  const rows = firstThatFit(oldest);
  const taken = await takeThreads(tx, projectId, distinct(rows.map((row) => row.threadKey)));
  return rows.filter(({ threadKey }) => taken.has(threadKey));
}

function stretchOf({ threadKey, startedAt, endedAt, callCount }: Stretch): Stretch {
  return { threadKey, startedAt, endedAt, callCount };
}

/** Removes the claimed rows, and those that set aside a sitting which has now been tried again. */
async function release(
  tx: Database,
  projectId: string,
  claimed: readonly DueThread[],
  tried: readonly Sitting[],
): Promise<void> {
  const inProject = eq(dueThreads.projectId, projectId);
  const keys = distinct(tried.map(({ threadKey }) => threadKey));
  const setAside = await tx
    .select()
    .from(dueThreads)
    .where(and(inProject, isAnyOf(dueThreads.threadKey, keys), eq(dueThreads.setAside, true)))
    .for("update", { skipLocked: true });
  const outdated = setAside.filter((row) => tried.some((sitting) => overlaps(row, sitting)));
  const ids = [...claimed, ...outdated].map(({ id }) => String(id));
  await tx.delete(dueThreads).where(and(inProject, isAnyOf(dueThreads.id, ids)));
}

/**
 * Claims what is due, runs the pass on as much of it as fits, and puts back the rest. It is one
 * transaction, so a worker that dies has done nothing. False when there was nothing to claim.
 */
export function takeBatch(db: Database, projectId: string): Promise<boolean> {
  return db.transaction(async (tx) => {
    await shareProject(tx, projectId);
    const claimed = await claim(tx, projectId);
    const version = await liveVersion(tx, projectId);
    if (!isNonEmpty(claimed) || !version) return false;

    const { sittings, beyond } = await findStaleSittings(tx, projectId, claimed);
    const batch = firstThatFit(sittings, ({ calls }) => sum(calls.map(({ bytes }) => bytes)));
    const attempt = isNonEmpty(batch)
      ? await doWhatWorks(
          tx,
          batch,
          (savepoint, some) => runPass(savepoint, projectId, version.number, some),
          ({ calls }) => `Grading conversation ${calls[0].conversationId}`,
        )
      : { done: [], result: [] };

    const { done: tried, result: stragglers } =
      "failed" in attempt ? { done: [attempt.failed], result: [] } : attempt;
    await release(tx, projectId, claimed, tried);
    // They keep their place at the head of the queue.
    const [{ dueAt }] = claimed;
    const left = [...sittings.slice(tried.length), ...beyond, ...stragglers];
    const rows = left.map((stretch) => ({ projectId, dueAt, ...stretchOf(stretch) }));
    await insertMany(tx, dueThreads, rows);
    if ("failed" in attempt) {
      const row = { projectId, ...stretchOf(attempt.failed), setAside: true, dueAt: NEXT_TRY };
      await tx.insert(dueThreads).values(row);
    }
    return true;
  });
}
