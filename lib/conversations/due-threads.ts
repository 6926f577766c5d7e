import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { type DueThread, dueThreads } from "@/db/schema/queues";
import { isAnyOf } from "@/db/sql";
import { updateConversations } from "./store";

/** A conversation that never goes quiet is still graded after this many settling times. */
const MAX_SETTLING_TIMES = 10;

/** The calls of a thread from one time to another, both included. */
export type Stretch = Pick<DueThread, "threadKey" | "startedAt" | "endedAt" | "callCount">;

export const PENDING = {
  verdict: "pending",
  unmeasurableReason: null,
  result: null,
  labelId: null,
  gradeId: null,
  grader: null,
  judgeVersion: null,
  chance: null,
  ending: null,
} as const;

/** A condition on conversations: it will go through the pass again. */
export const isDue = sql<boolean>`exists (
  select from ${dueThreads} as due
  where due.project_id = conversations.project_id and due.thread_key = conversations.thread_key
    and due.ended_at >= conversations.started_at and due.started_at <= conversations.ended_at
)`;

/** Has these conversations graded again. Each keeps its verdict until the new one is in. */
export async function queueRegrade(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<void> {
  await tx.execute(sql`
    insert into ${dueThreads} (project_id, thread_key, started_at, ended_at, call_count)
    select project_id, thread_key, started_at, ended_at, call_count from ${conversations}
    where ${and(eq(conversations.projectId, projectId), where)}
    order by thread_key, started_at
  `);
}

/** `queueRegrade`, where the verdict no longer holds: they are pending meanwhile. */
export async function reopenConversations(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<void> {
  await queueRegrade(tx, projectId, where);
  await updateConversations(tx, projectId, where, PENDING);
}

/** These conversations, and the others of those sittings, since one call can tie two topics. */
export async function reopenSittings(
  tx: Database,
  projectId: string,
  conversationIds: readonly string[],
): Promise<void> {
  const { id, threadKey, sittingStartedAt } = conversations;
  const inProject = eq(conversations.projectId, projectId);
  const sittings = tx
    .select({ threadKey, sittingStartedAt })
    .from(conversations)
    .where(and(inProject, isAnyOf(id, conversationIds)));
  const neighbours = await tx
    .select({ id })
    .from(conversations)
    .where(and(inProject, sql`(${threadKey}, ${sittingStartedAt}) in (${sittings})`));
  const ids = [...conversationIds, ...neighbours.map((neighbour) => neighbour.id)];
  await reopenConversations(tx, projectId, isAnyOf(id, ids));
}

/**
 * Queues stretches that have just gained calls, for when they have gone quiet. Each takes the place
 * of the rows that it covers, which would be due sooner, but for those that a worker has claimed.
 */
export async function queueWhenQuiet(
  tx: Database,
  projectId: string,
  stretches: readonly Stretch[],
  settleSeconds: number,
): Promise<void> {
  if (stretches.length === 0) return;
  const keys = stretches.map(({ threadKey }) => threadKey);
  const counts = stretches.map(({ callCount }) => callCount);
  const times = (key: "startedAt" | "endedAt") =>
    sql`${sql.param(stretches.map((each) => each[key].toISOString()))}::text[]::timestamptz[]`;
  const settlingTime = sql`make_interval(secs => ${settleSeconds})`;
  await tx.execute(sql`
    with given as (
      select * from unnest(
        ${sql.param(keys)}::text[], ${times("startedAt")}, ${times("endedAt")}, ${sql.param(counts)}::int[]
      ) with ordinality as given (thread_key, started_at, ended_at, call_count, place)
    ), covered as materialized (
      select given.place, due.id, due.waiting_since
      from given cross join lateral (
        select id, waiting_since from ${dueThreads}
        where project_id = ${projectId} and thread_key = given.thread_key
          and started_at >= given.started_at and ended_at between given.started_at and given.ended_at
        for update skip locked
      ) as due
    ), replaced as (
      delete from ${dueThreads}
      where project_id = ${projectId} and id = any(array(select id from covered))
    )
    insert into ${dueThreads}
      (project_id, thread_key, started_at, ended_at, call_count, waiting_since, due_at)
    select ${projectId}, thread_key, started_at, ended_at, call_count, coalesce(since, now()), date_trunc(
      'milliseconds', least(now() + ${settlingTime}, since + ${settlingTime} * ${MAX_SETTLING_TIMES})
    )
    from given
    left join (select place, min(waiting_since) as since from covered group by place) as earlier
      using (place)
    order by place
  `);
}
