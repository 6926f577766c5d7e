import { lte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockConversations, lockProject } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { databaseTime, isAnyOf } from "@/db/sql";
import { findDueSittings } from "@/lib/conversations/due-sittings";
import { placeCalls } from "@/lib/conversations/placement";
import { admitCalls, reopenConversations } from "@/lib/conversations/reopen";
import { findStragglers, moveCalls, saveStitching } from "@/lib/conversations/save-stitching";
import { type Stitched, stitch } from "@/lib/conversations/stitch";
import { loadReader, type Reader, saveReadings } from "@/lib/responses/stored-readings";
import { recordSightings } from "@/lib/rules/witnesses";
import { distinct } from "@/lib/util/collections";
import { assess, type ReadConversation } from "./assess";
import { saveAssessments } from "./save";

function readAll(conversation: Stitched, read: Reader): ReadConversation {
  const [first, ...rest] = conversation.calls;
  return { readCalls: [read(first), ...rest.map(read)], ...conversation };
}

/**
 * Stitches and grades one batch of a project's due conversations, and returns how many it wrote.
 * Their rows are locked only at the end, so calls keep arriving meanwhile.
 * Given a call's id, it takes only the sitting which that call starts.
 */
export function settleDue(
  db: Database,
  projectId: string,
  settleSeconds: number,
  firstCallId?: string,
): Promise<number> {
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const { batch: due, overflowIds } = await findDueSittings(tx, projectId);
    const batch = due.filter(([first]) => firstCallId === undefined || first.id === firstCallId);
    if (batch.length === 0) return 0;

    const stitching = await stitch(tx, projectId, batch);
    const read = await loadReader(tx, projectId);
    const stitched = stitching.conversations.map((conversation) => readAll(conversation, read));
    const readCalls = stitched.flatMap((conversation) => conversation.readCalls);
    await saveReadings(tx, projectId, readCalls);
    const seekerIds = await recordSightings(tx, projectId, readCalls);
    const assessed = await assess(tx, projectId, stitched);

    const oldIds = distinct(batch.flat().map((call) => call.conversationId));
    const otherIds = [...seekerIds, ...overflowIds].filter((id) => !oldIds.includes(id));
    const allIds = [...oldIds, ...otherIds];
    const before = await lockConversations(tx, projectId, isAnyOf(conversations.id, allIds));
    const stragglers = await findStragglers(tx, projectId, oldIds, stitching);

    await saveStitching(tx, projectId, stitching);
    const now = await databaseTime(tx);
    const locked = await saveAssessments(tx, projectId, assessed, { before, now });
    if (otherIds.length > 0) {
      await reopenConversations(tx, projectId, isAnyOf(conversations.id, otherIds));
    }

    // Without this, clearing "due" would lose the regrade that a late call asked for.
    const placed = placeCalls(stragglers, locked);
    await moveCalls(tx, projectId, placed);
    await admitCalls(tx, projectId, placed, { locked, settleSeconds });
    return locked.length;
  });
}

export async function projectsToSettle(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ projectId: conversations.projectId })
    .from(conversations)
    .where(lte(conversations.dueAt, sql`now()`));
  return rows.map((row) => row.projectId);
}
