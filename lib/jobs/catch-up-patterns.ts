import { gte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockPatterns } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { callsAnyOf } from "@/lib/filters/filter-sql";
import { followUp } from "@/lib/fixes/follow-up";
import { examineAgain, examineDue } from "@/lib/pipeline/examine-due";
import { checkDrift } from "@/lib/signals/drift/check-drift";

interface CatchUpOptions {
  /** Fixes and drift that were measured more recently than this are left alone. */
  followUpSeconds?: number;
  /** Asked between batches. */
  shouldStop?: () => boolean;
}

/** Drift shows only across conversations, so those that it touches are then read again. */
function lookForDrift(db: Database, projectId: string, everySeconds: number): Promise<void> {
  return db.transaction(async (tx) => {
    await lockPatterns(tx, projectId);
    const fresh = await checkDrift(tx, projectId, everySeconds);
    if (fresh.length === 0) return;
    const since = new Date(Math.min(...fresh.map((drift) => drift.since.getTime())));
    const tools = fresh.map(({ tool }) => tool);
    await examineAgain(
      tx,
      projectId,
      sql`${gte(conversations.endedAt, since)} and ${callsAnyOf(projectId, tools)}`,
    );
  });
}

/** Brings a project's signals and patterns up to date with its grades, then measures its fixes. */
export async function catchUpPatterns(
  db: Database,
  projectId: string,
  { followUpSeconds = 0, shouldStop = () => false }: CatchUpOptions = {},
): Promise<void> {
  async function examineAll(): Promise<void> {
    let done = await examineDue(db, projectId);
    while (done > 0 && !shouldStop()) done = await examineDue(db, projectId);
  }

  await examineAll();
  await lookForDrift(db, projectId, followUpSeconds);
  await examineAll();
  await followUp(db, projectId, followUpSeconds);
}
