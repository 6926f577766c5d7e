import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockConversations } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { isOutage } from "@/db/unreachable";
import { type CallStub, findDueSittings } from "@/lib/conversations/due-sittings";
import { logFault } from "@/lib/runtime/log";
import { distinct } from "@/lib/util/collections";
import { settleDue } from "./settle-due";

const NEXT_TRY = sql`now() + interval '1 hour'`;

function setAside(db: Database, projectId: string, ids: string[]): Promise<void> {
  const chosen = isAnyOf(conversations.id, ids);
  return db.transaction(async (tx) => {
    await lockConversations(tx, projectId, chosen);
    await tx
      .update(conversations)
      .set({ setAside: true, dueAt: NEXT_TRY })
      .where(and(eq(conversations.projectId, projectId), chosen));
  });
}

async function settleAlone(
  db: Database,
  projectId: string,
  settleSeconds: number,
  sitting: readonly CallStub[],
): Promise<void> {
  try {
    await settleDue(db, projectId, settleSeconds, sitting[0]?.id);
  } catch (error) {
    if (isOutage(error)) throw error;
    const ids = distinct(sitting.map((call) => call.conversationId));
    logFault(error, `Grading failed on conversation ${ids[0]}, which is set aside for an hour`);
    await setAside(db, projectId, ids);
  }
}

/** `settleDue`, but a batch that fails is tried a sitting at a time, so that one cannot stall the rest. */
export async function settleAroundFaults(
  db: Database,
  projectId: string,
  settleSeconds: number,
): Promise<number> {
  try {
    return await settleDue(db, projectId, settleSeconds);
  } catch (error) {
    if (isOutage(error)) throw error;
    const { batch } = await findDueSittings(db, projectId);
    for (const sitting of batch) await settleAlone(db, projectId, settleSeconds, sitting);
    return batch.length;
  }
}
