import { getTableColumns } from "drizzle-orm";
import type { Database } from "@/db/client";
import {
  type ConversationRow,
  conversationDigests,
  conversations,
} from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { insertMany, upsertMany } from "@/db/sql";
import { isNonEmpty } from "@/lib/util/collections";
import type { Assessed } from "./assess";
import { conversationRow, digestRow } from "./rows";

const CONVERSATION_COLUMNS = Object.keys(
  getTableColumns(conversations),
) as (keyof ConversationRow)[];

/** Writes grades, digests and conversations, and returns the last. `before` is locked. */
export async function saveAssessments(
  tx: Database,
  projectId: string,
  assessed: readonly Assessed[],
  { before, now }: { before: readonly ConversationRow[]; now: Date },
): Promise<ConversationRow[]> {
  const rows = assessed.flatMap((conversation) => {
    const sourceIds = new Set(conversation.calls.map((call) => call.conversationId));
    const sources = before.filter(({ id }) => sourceIds.has(id));
    return isNonEmpty(sources) ? [conversationRow(conversation, sources, now)] : [];
  });

  const digests = assessed.map((conversation) => digestRow(projectId, conversation));
  await insertMany(
    tx,
    grades,
    assessed.flatMap(({ grade }) => grade ?? []),
  );
  await upsertMany(tx, conversationDigests, digests, ["steps", "terms", "soughtKeys"]);
  await upsertMany(tx, conversations, rows, CONVERSATION_COLUMNS);
  return rows;
}
