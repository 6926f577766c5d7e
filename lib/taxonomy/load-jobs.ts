import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads } from "@/db/schema/calls";
import { conversationExtracts, conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { type Job, jobOf } from "./job";
import { userKeyOf } from "./personas";

export interface ConversationJob {
  id: string;
  userKey: string | null;
  startedAt: Date;
  ask: string | null;
  job: Job;
}

/** Ids of a project's conversations that have been through the pass at least once. */
export function settledIds(db: Database, projectId: string, where?: SQL) {
  return db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isNotNull(conversations.revisionId), where));
}

/** In the order of their start. */
export async function loadJobs(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<ConversationJob[]> {
  const { id, customer, user, startedAt } = conversations;
  const rows = await db
    .select({
      id,
      customer,
      user,
      startedAt,
      // Not joins, which take seconds while the planner knows nothing of the project.
      ask: sql`(
        select ask from ${callPayloads} where project_id = ${projectId} and call_id = ask_call_id
      )`.mapWith(callPayloads.ask),
      steps: sql`(
        select steps from ${conversationExtracts} where project_id = ${projectId} and conversation_id = id
      )`.mapWith(conversationExtracts.steps),
    })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isAnyOf(id, ids)))
    .orderBy(startedAt, id);
  return rows.map((row) => ({
    id: row.id,
    userKey: userKeyOf(row),
    startedAt: row.startedAt,
    ask: row.ask,
    job: jobOf(row.ask, row.steps ?? []),
  }));
}
