import { and, eq, gt, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { workers } from "@/db/schema/workers";

const SILENT_WORKER_SECONDS = 30;
const BEHIND_SECONDS = 120;

export interface GradingStatus {
  state: "current" | "working" | "behind" | "stopped";
  /** Conversations that wait to be stitched and graded. */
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
  const overdue = sql`extract(epoch from now() - min(${conversations.dueAt}))`;
  const [backlog = { waiting: 0, overdueSeconds: 0, setAside: 0 }] = await db
    .select({
      waiting: sql<number>`count(*) filter (where not ${conversations.setAside})::int`,
      overdueSeconds: sql<number>`greatest(${overdue}, 0)::int`,
      setAside: sql<number>`count(*) filter (where ${conversations.setAside})::int`,
    })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isNotNull(conversations.dueAt)));

  const { waiting, overdueSeconds } = backlog;
  if (!(await hasLiveWorker(db))) return { state: "stopped", ...backlog };
  if (waiting === 0) return { state: "current", ...backlog };
  return { state: overdueSeconds > BEHIND_SECONDS ? "behind" : "working", ...backlog };
}
