import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { isAnyOf } from "@/db/sql";
import type { StoredCall } from "./call-rows";
import { selectCalls } from "./select-calls";

export type { StoredCall };

/** In order. */
export function loadConversationCalls(
  db: Database,
  projectId: string,
  conversationIds: readonly string[],
): Promise<StoredCall[]> {
  return selectCalls(db, projectId, isAnyOf(calls.conversationId, conversationIds));
}

/** In order. */
export function loadCallsById(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<StoredCall[]> {
  return selectCalls(db, projectId, isAnyOf(calls.id, ids));
}
