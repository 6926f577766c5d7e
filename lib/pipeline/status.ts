import { eq, gt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { dueThreads, wrapUps } from "@/db/schema/queues";
import { workers } from "@/db/schema/workers";
import { countUnderOldRules } from "./regrade";
import { isNotSetAside } from "./wrap-up";

const SILENT_WORKER_SECONDS = 30;
const BEHIND_SECONDS = 120;

export interface GradingStatus {
  state: "current" | "working" | "behind" | "stopped";
  /** Conversations that wait to be stitched and graded, or to be graded by new rules. */
  waiting: number;
  /** How long ago the one that has waited longest fell due. */
  overdueSeconds: number;
  /** Conversations on which grading failed. They are tried again every hour. */
  setAside: number;
}

export async function hasLiveWorker(db: Database): Promise<boolean> {
  const recently = sql`now() - make_interval(secs => ${SILENT_WORKER_SECONDS})`;
  return (await db.$count(workers, gt(workers.seenAt, recently))) > 0;
}

export async function gradingStatus(db: Database, projectId: string): Promise<GradingStatus> {
  const overdue = sql`extract(epoch from now() - min(${dueThreads.dueAt}))`;
  const [threads = { waiting: 0, overdueSeconds: 0, setAside: 0 }] = await db
    .select({
      waiting: sql<number>`count(distinct (thread_key, started_at)) filter (where not set_aside)::int`,
      overdueSeconds: sql<number>`greatest(${overdue}, 0)::int`,
      setAside: sql<number>`coalesce(sum(case when set_aside then (
        select count(*) from conversations as held
        where held.project_id = ${projectId} and held.thread_key = due_threads.thread_key
          and held.ended_at >= due_threads.started_at and held.started_at <= due_threads.ended_at
      ) end), 0)::int`,
    })
    .from(dueThreads)
    .where(eq(dueThreads.projectId, projectId));
  // After the threads, so that a batch which ends in between is seen in one or the other.
  const [wrapping = { waiting: 0, setAside: 0 }] = await db
    .select({
      waiting: sql<number>`coalesce(sum(${wrapUps.conversations}) filter (where ${isNotSetAside}), 0)::int`,
      setAside: sql<number>`coalesce(sum(${wrapUps.conversations}) filter (where not ${isNotSetAside}), 0)::int`,
    })
    .from(wrapUps)
    .where(eq(wrapUps.projectId, projectId));

  const { overdueSeconds } = threads;
  const waiting = (threads.waiting || wrapping.waiting) + (await countUnderOldRules(db, projectId));
  const backlog = { waiting, overdueSeconds, setAside: threads.setAside + wrapping.setAside };
  if (!(await hasLiveWorker(db))) return { state: "stopped", ...backlog };
  if (waiting === 0) return { state: "current", ...backlog };
  return { state: overdueSeconds > BEHIND_SECONDS ? "behind" : "working", ...backlog };
}
