import { and, eq, gt, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockConversations } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { catchUp } from "@/lib/grading/catch-up";
import { RULES_VERSION } from "@/lib/grading/rules/apply-rules";

/** Small enough that live traffic, which settles in the same queue, hardly waits. */
const BATCH_SIZE = 500;

function underOldRules(projectId: string) {
  return and(
    eq(conversations.projectId, projectId),
    isNotNull(conversations.gradeId),
    sql`not exists (
      select from grades
      join grader_versions as versions
        on versions.project_id = grades.project_id and versions.number = grades.grader_version
      where grades.project_id = ${projectId}
        and grades.revision_id = conversations.revision_id
        and grades.graded_by = 'rules'
        and versions.rules_version = ${RULES_VERSION}
    )`,
  );
}

export function countUnderOldRules(db: Database, projectId: string): Promise<number> {
  return db.$count(conversations, underOldRules(projectId));
}

/** Applies this release's rules to what earlier ones graded. No verdict is blank meanwhile. */
export async function regradeByRules(
  db: Database,
  projectId: string,
  settleSeconds: number,
): Promise<void> {
  let after: string | undefined;
  do {
    const batch = await db
      .select({ id: conversations.id })
      .from(conversations)
      .where(and(underOldRules(projectId), after ? gt(conversations.id, after) : undefined))
      .orderBy(conversations.id)
      .limit(BATCH_SIZE);
    const ids = batch.map(({ id }) => id);
    await db.transaction(async (tx) => {
      await lockConversations(tx, projectId, isAnyOf(conversations.id, ids));
      await tx
        .update(conversations)
        .set({ dueAt: sql`coalesce(${conversations.dueAt}, now() - interval '1 ms')` })
        .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)));
    });
    await catchUp(db, projectId, { settleSeconds });
    after = ids.at(-1);
  } while (after);
}
