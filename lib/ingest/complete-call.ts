import { randomUUID } from "node:crypto";
import { and, eq, or } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { callPayloads, calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { callRow, payloadRow, type StoredCall } from "./call-rows";
import type { DigestedCall } from "./digest";
import { admitCalls, reopenConversations } from "./reopen";
import { conflictBetween, fillGaps } from "./repeats";
import { retireConversations } from "./retire";
import { selectCalls } from "./select-calls";

/** Its conversation and the others of that sitting, since one call can tie or part two topics. */
async function reopenAround(tx: Database, projectId: string, call: StoredCall): Promise<void> {
  const itsOwn = eq(conversations.id, call.conversationId);
  const [own] = await tx
    .select({ sittingStartedAt: conversations.sittingStartedAt })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), itsOwn));
  const sameSitting = own?.sittingStartedAt
    ? and(
        eq(conversations.threadKey, call.threadKey),
        eq(conversations.sittingStartedAt, own.sittingStartedAt),
      )
    : undefined;
  await reopenConversations(tx, projectId, or(itsOwn, sameSitting));
}

async function overwrite(tx: Database, projectId: string, call: StoredCall): Promise<void> {
  await tx
    .update(calls)
    .set(callRow(projectId, call))
    .where(and(eq(calls.projectId, projectId), eq(calls.id, call.id)));
  await tx
    .update(callPayloads)
    .set(payloadRow(projectId, call))
    .where(and(eq(callPayloads.projectId, projectId), eq(callPayloads.callId, call.id)));
}

async function moveToNewConversation(
  tx: Database,
  projectId: string,
  call: StoredCall,
  settleSeconds: number,
): Promise<void> {
  const moved = { ...call, conversationId: randomUUID() };
  await overwrite(tx, projectId, moved);
  await admitCalls(tx, projectId, [moved], { locked: [], settleSeconds });

  const leftBehind = and(
    eq(calls.projectId, projectId),
    eq(calls.conversationId, call.conversationId),
  );
  if ((await tx.$count(calls, leftBehind)) > 0) return;
  await retireConversations(tx, projectId, [
    { fromId: call.conversationId, toId: moved.conversationId },
  ]);
}

/**
 * Adds to a stored call what its repeat knows and it does not, unless the repeat `replaces` it.
 * Returns any reason to reject the repeat.
 */
export function completeCall(
  db: Database,
  projectId: string,
  repeat: DigestedCall,
  settleSeconds: number,
  { replaces = false } = {},
): Promise<string | null> {
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const [known] = await selectCalls(tx, projectId, eq(calls.id, repeat.id));
    if (!known) return null;
    const conflict = replaces ? null : conflictBetween(known, repeat);
    const filled = replaces
      ? { ...known, ...repeat, importId: known.importId }
      : fillGaps(known, repeat);
    if (conflict || filled.contentHash === known.contentHash) return conflict;

    await reopenAround(tx, projectId, known);
    const staysPut =
      filled.threadKey === known.threadKey && filled.timedOnArrival === known.timedOnArrival;
    if (staysPut) await overwrite(tx, projectId, filled);
    else await moveToNewConversation(tx, projectId, filled, settleSeconds);
    return null;
  });
}
