import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations, revisions } from "@/db/schema/conversations";
import { resolveConversationId } from "@/lib/conversations/redirects";
import { UserError } from "@/lib/util/errors";
import type { IncomingLabel } from "./label-record";

async function describedBy(db: Database, projectId: string, label: IncomingLabel) {
  const { conversation_id: id, outcome_id: outcomeId, customer, user } = label;
  const liveId = id && (await resolveConversationId(db, projectId, id));
  if (liveId) return eq(conversations.id, liveId);
  if (outcomeId) {
    return and(
      eq(conversations.outcomeId, outcomeId),
      customer === undefined ? undefined : eq(conversations.customer, customer),
      user === undefined ? undefined : eq(conversations.user, user),
    );
  }
  if (id) throw new UserError("not_found", `no conversation has the id ${id}`);
  throw new UserError("invalid_input", 'needs "revision_id", "conversation_id" or "outcome_id"');
}

/** The revision that a record names, or else the present one of the conversation that it names. */
export async function findRevisionId(
  db: Database,
  projectId: string,
  label: IncomingLabel,
): Promise<string> {
  const { revision_id: named, outcome_id: outcomeId } = label;
  if (named) {
    const isNamed = and(eq(revisions.projectId, projectId), eq(revisions.id, named));
    if ((await db.$count(revisions, isNamed)) > 0) return named;
    const advice = "leave it out to label the conversation as it is now";
    throw new UserError("not_found", `this project has no revision ${named}; ${advice}`);
  }

  const [found, another] = await db
    .select({ revisionId: conversations.revisionId })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), await describedBy(db, projectId, label)))
    .limit(2);
  if (!found) throw new UserError("not_found", `no conversation has the outcome_id ${outcomeId}`);
  if (another) {
    const advice = 'add "customer" and "user", or give "conversation_id"';
    throw new UserError(
      "conflict",
      `several conversations have the outcome_id ${outcomeId}; ${advice}`,
    );
  }
  if (found.revisionId) return found.revisionId;
  throw new UserError("conflict", "the conversation is pending; import again once it is graded");
}
