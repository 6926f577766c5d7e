import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { calls } from "@/db/schema/calls";
import { readings, replyMeanings } from "@/db/schema/readings";
import { queueRegrade } from "@/lib/conversations/due-threads";
import { REPLY_MEANINGS } from "@/lib/model/reading";
import { holdsReply } from "@/lib/responses/stored-readings";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";

interface Said {
  replyKey: string;
  /** Null leaves it to be read by its words again. */
  meaning: string | null;
  saidBy: string;
}

/** Says what a stock reply means, regrades the conversations that hold it, and returns its tool. */
export function setReplyMeaning(db: Database, projectId: string, said: Said): Promise<string> {
  const replyKey = storableText(said.replyKey);
  const meaning = REPLY_MEANINGS.find((each) => each === said.meaning);
  return db.transaction(async (tx) => {
    if (!meaning && said.meaning !== null) {
      throw new UserError("invalid_input", "A reply means data, nothing or an error.");
    }
    // So that no batch that read the old meaning is written after this.
    await lockProject(tx, projectId);
    const [giver] = await tx
      .select({ server: calls.server, tool: calls.tool })
      .from(readings)
      .innerJoin(calls, and(eq(calls.projectId, projectId), eq(calls.id, readings.callId)))
      .where(and(eq(readings.projectId, projectId), eq(readings.replyKey, replyKey)))
      .limit(1);
    if (!giver) throw new UserError("not_found", "No stored call gives this reply any more.");

    await tx
      .delete(replyMeanings)
      .where(and(eq(replyMeanings.projectId, projectId), eq(replyMeanings.replyKey, replyKey)));
    if (meaning) {
      await tx
        .insert(replyMeanings)
        .values({ projectId, replyKey, ...giver, meaning, saidBy: said.saidBy });
    }
    await queueRegrade(tx, projectId, holdsReply(projectId, replyKey));
    return giver.tool;
  });
}
