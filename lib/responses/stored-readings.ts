import { eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { readings, replyMeanings } from "@/db/schema/readings";
import { upsertMany } from "@/db/sql";
import type { Call } from "@/lib/model/call";
import type { ReadCall } from "@/lib/model/reading";
import { hashOf } from "@/lib/util/hash";
import { readCall } from "./read-call";

export type Reader = <Given extends Call>(call: Given) => Given & ReadCall;

/** `readCall`, knowing what the project's stock replies mean. Stored calls are read with this. */
export async function loadReader(db: Database, projectId: string): Promise<Reader> {
  const rows = await db
    .select({ replyKey: replyMeanings.replyKey, meaning: replyMeanings.meaning })
    .from(replyMeanings)
    .where(eq(replyMeanings.projectId, projectId));
  const meanings = new Map(rows.map(({ replyKey, meaning }) => [replyKey, meaning]));
  return (call) => readCall(call, meanings);
}

export function saveReadings(
  tx: Database,
  projectId: string,
  read: readonly ReadCall[],
): Promise<void> {
  const rows = read.map(({ id, arguments: sent, reading: { gave, replyKey } }) => ({
    projectId,
    callId: id,
    gave,
    replyKey,
    argumentsKey: replyKey && hashOf(sent).slice(0, 16),
  }));
  return upsertMany(tx, readings, rows, ["gave", "replyKey", "argumentsKey"], {
    onlyChanged: true,
  });
}

/** A condition on conversations: one of its calls gave this stock reply. */
export function holdsReply(projectId: string, replyKey: string): SQL {
  return sql`${conversations.id} in (
    select call.conversation_id
    from ${readings} reading
    join ${calls} call on call.project_id = reading.project_id and call.id = reading.call_id
    where reading.project_id = ${projectId} and reading.reply_key = ${replyKey}
  )`;
}
