import { randomUUID } from "node:crypto";
import type { Database } from "@/db/client";
import type { ConversationRow } from "@/db/schema/conversations";
import type { StoredCall } from "@/lib/calls/call-rows";
import type { HashedCall } from "@/lib/calls/hashed-call";
import { longestPauseMs } from "@/lib/calls/threads";
import { compareCalls } from "@/lib/model/call";
import { extend, groupBy } from "@/lib/util/collections";
import { PENDING, type Stretch } from "./due-threads";
import { joinOutlines, OUTLINE_COLUMNS, outlineOf } from "./outline";
import { saveConversations } from "./store";

/** Past this, further calls wait in a new conversation, which keeps a worker's batch bounded. */
const MAX_WAITING_CALLS = 1_000;

interface Span {
  id: string;
  from: number;
  to: number;
  callCount: number;
}

/** Which settled topic an untagged call belongs to is for stitching to say. */
function takesCalls(conversation: ConversationRow): boolean {
  return conversation.outcomeId !== null || conversation.revisionId === null;
}

function spanOf({ id, startedAt, endedAt, callCount }: ConversationRow): Span {
  return { id, from: startedAt.getTime(), to: endedAt.getTime(), callCount };
}

function spanFor(call: HashedCall, spans: Span[]): Span {
  const time = call.timestamp.getTime();
  const pause = longestPauseMs(call);
  const near = spans.findLast(
    ({ from, to, callCount }) =>
      callCount < MAX_WAITING_CALLS && time >= from - pause && time <= to + pause,
  );
  if (near) return near;
  const fresh = { id: randomUUID(), from: time, to: time, callCount: 0 };
  spans.push(fresh);
  return fresh;
}

/**
 * Gives each call a conversation to wait in, so that it shows as pending at once. This is a quick
 * guess from thread and time; stitching corrects it when the conversation settles.
 */
export function placeCalls(
  calls: readonly HashedCall[],
  nearby: readonly ConversationRow[],
): StoredCall[] {
  const open = groupBy(nearby.filter(takesCalls), (conversation) => conversation.threadKey);
  const threads = groupBy(calls.toSorted(compareCalls), (call) => call.threadKey);
  return [...threads].flatMap(([threadKey, threadCalls]) => {
    const spans = (open.get(threadKey) ?? []).map(spanOf);
    return threadCalls.map((call) => {
      const span = spanFor(call, spans);
      span.to = Math.max(span.to, call.timestamp.getTime());
      span.callCount++;
      return extend(call, { conversationId: span.id });
    });
  });
}

const COLUMNS = [
  ...OUTLINE_COLUMNS,
  ...(Object.keys(PENDING) as (keyof typeof PENDING)[]),
  "lastReceivedAt" as const,
];

/**
 * Shows the conversations that these calls were placed in as pending, and returns their stretches
 * for the caller to queue. `locked` has any that exist.
 */
export async function showPending(
  tx: Database,
  projectId: string,
  calls: readonly StoredCall[],
  locked: readonly ConversationRow[],
): Promise<Stretch[]> {
  const existing = new Map(locked.map((conversation) => [conversation.id, conversation]));
  const rows = [...groupBy(calls, (call) => call.conversationId)].map(([id, added]) => {
    const before = existing.get(id);
    const outline = before ? joinOutlines(before, outlineOf(added)) : outlineOf(added);
    return { projectId, id, ...outline, ...PENDING };
  });
  await saveConversations(tx, projectId, rows, { before: locked, columns: COLUMNS });
  return rows;
}
