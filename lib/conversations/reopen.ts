import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockConversations } from "@/db/locks";
import { type ConversationRow, conversations } from "@/db/schema/conversations";
import { assignments, insertion, isAnyOf, takeProposed } from "@/db/sql";
import type { StoredCall } from "@/lib/calls/call-rows";
import { groupBy } from "@/lib/util/collections";
import { joinOutlines, OUTLINE_COLUMNS, outlineOf } from "./outline";

/** A conversation that never goes quiet is still graded after this many settling times. */
const MAX_SETTLING_TIMES = 10;

export const PENDING = {
  verdict: "pending",
  unmeasurableReason: null,
  result: null,
  gradedBy: null,
  gradeId: null,
} as const;

const waitingSince = sql`coalesce(${conversations.waitingSince}, now())`;

/** Makes the conversations pending and due now, because an input of their grade has changed. */
export async function reopenConversations(
  tx: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<void> {
  const locked = await lockConversations(tx, projectId, where);
  if (locked.length === 0) return;
  const ids = locked.map((conversation) => conversation.id);
  await tx
    .update(conversations)
    .set({ ...PENDING, waitingSince, dueAt: sql`coalesce(${conversations.dueAt}, now())` })
    .where(and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, ids)));
}

/** These conversations, and the others of those sittings, since one call can tie two topics. */
export async function reopenSittings(
  tx: Database,
  projectId: string,
  conversationIds: readonly string[],
): Promise<void> {
  const isTouched = isAnyOf(conversations.id, conversationIds);
  const sittings = tx
    .select({ threadKey: conversations.threadKey, startedAt: conversations.sittingStartedAt })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isTouched));
  const neighbours = await tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(
      and(
        eq(conversations.projectId, projectId),
        sql`(${conversations.threadKey}, ${conversations.sittingStartedAt}) in (${sittings})`,
      ),
    );
  await reopenConversations(
    tx,
    projectId,
    isAnyOf(conversations.id, [...conversationIds, ...neighbours.map(({ id }) => id)]),
  );
}

/** Opens or reopens the conversations that these calls were placed in. `locked` has any that exist. */
export async function admitCalls(
  tx: Database,
  projectId: string,
  calls: readonly StoredCall[],
  { locked, settleSeconds }: { locked: readonly ConversationRow[]; settleSeconds: number },
): Promise<void> {
  if (calls.length === 0) return;
  const existing = new Map(locked.map((conversation) => [conversation.id, conversation]));
  const settlingTime = sql`make_interval(secs => ${settleSeconds})`;
  const whenQuiet = sql`now() + ${settlingTime}`;
  const atTheLatest = sql`${waitingSince} + ${settlingTime} * ${MAX_SETTLING_TIMES}`;

  const rows = [...groupBy(calls, (call) => call.conversationId)].map(([id, added]) => {
    const before = existing.get(id);
    const outline = before ? joinOutlines(before, outlineOf(added)) : outlineOf(added);
    return { projectId, id, ...outline, ...PENDING };
  });
  const reopened = assignments(conversations, {
    ...takeProposed(conversations, OUTLINE_COLUMNS),
    ...PENDING,
    waitingSince,
    dueAt: sql`least(${whenQuiet}, ${atTheLatest})`,
    lastReceivedAt: sql`now()`,
  });
  await tx.execute(sql`
    ${insertion(conversations, rows, { dueAt: whenQuiet, waitingSince: sql`now()` })}
    on conflict (project_id, id) do update set ${reopened}
  `);
}
