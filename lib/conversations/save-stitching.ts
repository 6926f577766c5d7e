import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { revisions } from "@/db/schema/conversations";
import { insertMany, isAnyOf } from "@/db/sql";
import type { StoredCall } from "@/lib/calls/load-calls";
import { selectCalls } from "@/lib/calls/select-calls";
import { retireConversations } from "./retire";
import type { Stitching } from "./stitch";

export async function moveCalls(
  tx: Database,
  projectId: string,
  moved: readonly Pick<StoredCall, "id" | "conversationId">[],
): Promise<void> {
  if (moved.length === 0) return;
  const ids = moved.map((call) => call.id);
  const destinations = moved.map((call) => call.conversationId);
  await tx.execute(sql`
    update calls
    set conversation_id = moved.conversation_id
    from unnest(${sql.param(ids)}::text[], ${sql.param(destinations)}::uuid[])
      as moved (id, conversation_id)
    where calls.project_id = ${projectId} and calls.id = moved.id
  `);
}

/** Calls of the old conversations that the stitching did not see, such as those that came during it. */
export function findStragglers(
  tx: Database,
  projectId: string,
  oldIds: readonly string[],
  stitching: Stitching,
): Promise<StoredCall[]> {
  const seen = stitching.conversations.flatMap(({ calls }) => calls.map(({ id }) => id));
  const isUnseen = sql`${calls.id} <> all(${sql.param(seen)})`;
  return selectCalls(tx, projectId, sql`${isAnyOf(calls.conversationId, oldIds)} and ${isUnseen}`);
}

/** Writes membership, revisions and redirects. The caller holds the old conversations' locks. */
export async function saveStitching(
  tx: Database,
  projectId: string,
  { conversations, redirects }: Stitching,
): Promise<void> {
  const moved = conversations.flatMap(({ id, calls }) =>
    calls
      .filter((call) => call.conversationId !== id)
      .map((call) => ({ id: call.id, conversationId: id })),
  );
  await moveCalls(tx, projectId, moved);
  await retireConversations(tx, projectId, redirects);
  const rows = conversations.map(({ id, revisionId, calls }) => ({
    projectId,
    id: revisionId,
    conversationId: id,
    callIds: calls.map((call) => call.id),
  }));
  await insertMany(tx, revisions, rows);
}
