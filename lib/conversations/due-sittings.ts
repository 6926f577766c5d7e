import { and, eq, lte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { compareCalls } from "@/lib/model/call";
import { groupBy, type NonEmpty } from "@/lib/util/collections";
import { cutIntoSittings, MAX_SITTING_CALLS } from "./sittings";

// A batch is one transaction, and on the embedded database pages wait for it.
const BATCH_CONVERSATIONS = 100;
const BATCH_CALLS = 1_000;

export interface DueThread {
  threadKey: string;
  outcomeId: string | null;
  /** The start of its earliest due conversation. */
  from: Date;
}

/** A call without its payload. */
export interface CallStub {
  id: string;
  threadKey: string;
  timestamp: Date;
  conversationId: string;
  isDue: boolean;
  sittingStartedAt: Date | null;
}

function takeWithinBudget<Item>(items: readonly Item[], callsOf: (item: Item) => number): Item[] {
  let spent = 0;
  return items.filter((item) => {
    const fits = spent < BATCH_CALLS;
    spent += callsOf(item);
    return fits;
  });
}

async function findDueThreads(db: Database, projectId: string): Promise<DueThread[]> {
  const { threadKey, outcomeId, startedAt, callCount } = conversations;
  const due = await db
    .select({ threadKey, outcomeId, startedAt, callCount })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), lte(conversations.dueAt, sql`now()`)))
    .orderBy(conversations.dueAt)
    .limit(BATCH_CONVERSATIONS);
  const taken = takeWithinBudget(due, (conversation) => conversation.callCount);
  return [...groupBy(taken, (conversation) => conversation.threadKey)].map(([threadKey, rows]) => ({
    threadKey,
    outcomeId: rows[0].outcomeId,
    from: new Date(Math.min(...rows.map((row) => row.startedAt.getTime()))),
  }));
}

type StubRow = Omit<CallStub, "timestamp" | "sittingStartedAt"> & {
  timestamp: number;
  sittingStartedAt: number | null;
};

/** Each thread from the start of the sitting before `from`, and far enough on to fill a sitting. */
async function loadStubs(db: Database, projectId: string, threads: DueThread[]) {
  const keys = threads.map((thread) => thread.threadKey);
  const starts = threads.map((thread) => thread.from.toISOString());
  const rows = await db.execute<StubRow>(sql`
    select
      call.id,
      due.thread_key as "threadKey",
      (extract(epoch from call.timestamp) * 1000)::float8 as "timestamp",
      call.conversation_id as "conversationId",
      coalesce(own.due_at <= now(), false) as "isDue",
      (extract(epoch from own.sitting_started_at) * 1000)::float8 as "sittingStartedAt"
    from unnest(${sql.param(keys)}::text[], ${sql.param(starts)}::text[]::timestamptz[])
      as due (thread_key, from_time)
    cross join lateral (
      select max(sitting_started_at) as started_at
      from conversations
      where project_id = ${projectId} and thread_key = due.thread_key
        and sitting_started_at < due.from_time
    ) as sitting_before
    cross join lateral (
      (
        select id, timestamp, conversation_id
        from calls
        where project_id = ${projectId} and thread_key = due.thread_key
          and timestamp >= coalesce(sitting_before.started_at, '-infinity')
          and timestamp < due.from_time
      )
      union all
      (
        select id, timestamp, conversation_id
        from calls
        where project_id = ${projectId} and thread_key = due.thread_key
          and timestamp >= due.from_time
        order by timestamp
        fetch first ${sql.raw(String(MAX_SITTING_CALLS))} rows with ties
      )
    ) as call
    cross join lateral (
      select due_at, sitting_started_at
      from conversations
      where project_id = ${projectId} and id = call.conversation_id
      limit 1
    ) as own
  `);
  return rows.map((row) => ({
    ...row,
    timestamp: new Date(row.timestamp),
    sittingStartedAt: row.sittingStartedAt === null ? null : new Date(row.sittingStartedAt),
  }));
}

/** It holds a due call, or a call that was stitched when the thread was cut elsewhere. */
function needsStitching(sitting: NonEmpty<CallStub>): boolean {
  const start = sitting[0].timestamp.getTime();
  return sitting.some(
    (call) => call.isDue || (call.sittingStartedAt?.getTime() ?? start) !== start,
  );
}

function staleSittingsOf(thread: DueThread, stubs: CallStub[]): NonEmpty<CallStub>[] {
  const sittings = cutIntoSittings(thread, stubs.toSorted(compareCalls));
  const loadedAhead = stubs.filter((stub) => stub.timestamp >= thread.from).length;
  const lastMayGoOn =
    loadedAhead >= MAX_SITTING_CALLS && (sittings.at(-1)?.length ?? 0) < MAX_SITTING_CALLS;
  return (lastMayGoOn ? sittings.slice(0, -1) : sittings).filter(needsStitching);
}

export interface DueSittings {
  batch: NonEmpty<CallStub>[];
  /** Conversations of sittings that did not fit the batch, and that nothing else marks as due. */
  overflowIds: string[];
}

export async function findDueSittings(db: Database, projectId: string): Promise<DueSittings> {
  const threads = await findDueThreads(db, projectId);
  if (threads.length === 0) return { batch: [], overflowIds: [] };

  const stubs = groupBy(await loadStubs(db, projectId, threads), (stub) => stub.threadKey);
  const stale = threads.flatMap((thread) =>
    staleSittingsOf(thread, stubs.get(thread.threadKey) ?? []),
  );
  const batch = takeWithinBudget(stale, (sitting) => sitting.length);
  const unmarked = stale.slice(batch.length).filter((sitting) => !sitting.some((c) => c.isDue));
  return { batch, overflowIds: unmarked.map(([first]) => first.conversationId) };
}
