import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, gt, isNotNull, lte, ne } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import type { Stitch } from "@/db/schema/stitches";
import { isAnyOf } from "@/db/sql";
import { callIdsOf, loadStitches, namesAnyOf } from "@/lib/conversations/stitches";
import {
  type ListedConversation,
  loadListedConversations,
} from "@/lib/screens/conversations/conversation-rows";

const NEIGHBOURS = 20;

export interface Stitching {
  /** The nearest conversations of its thread, with which it could be merged, in the order of time. */
  neighbours: ListedConversation[];
  /** The last split or merge of its calls, and the conversations that hold the other calls of that. */
  latest: (Pick<Stitch, "id" | "kind" | "author" | "createdAt"> & { otherIds: string[] }) | null;
}

async function loadNeighbours(db: Database, projectId: string, id: string) {
  const inProject = eq(conversations.projectId, projectId);
  const { threadKey, endedAt, revisionId } = conversations;
  const [own] = await db
    .select({ threadKey, endedAt })
    .from(conversations)
    .where(and(inProject, eq(conversations.id, id)));
  if (!own) return [];
  const nearestWhere = (side: SQL, order: SQL) =>
    db
      .select({ id: conversations.id, endedAt })
      .from(conversations)
      .where(
        and(
          inProject,
          eq(threadKey, own.threadKey),
          ne(conversations.id, id),
          isNotNull(revisionId),
          side,
        ),
      )
      .orderBy(order)
      .limit(NEIGHBOURS);
  const distanceOf = (row: { endedAt: Date }) =>
    Math.abs(row.endedAt.getTime() - own.endedAt.getTime());
  const nearest = [
    ...(await nearestWhere(lte(endedAt, own.endedAt), desc(endedAt))),
    ...(await nearestWhere(gt(endedAt, own.endedAt), asc(endedAt))),
  ]
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, NEIGHBOURS);
  const listed = await loadListedConversations(
    db,
    projectId,
    nearest.map((row) => row.id),
  );
  return listed.sort((a, b) => a.startedAt.getTime() - b.startedAt.getTime());
}

async function loadLatest(
  db: Database,
  projectId: string,
  id: string,
): Promise<Stitching["latest"]> {
  const inProject = eq(calls.projectId, projectId);
  const own = await db
    .select({ id: calls.id })
    .from(calls)
    .where(and(inProject, eq(calls.conversationId, id)));
  const where = namesAnyOf(own.map((call) => call.id));
  const stitch = (await loadStitches(db, projectId, { where })).at(-1);
  if (!stitch) return null;
  const others = await db
    .selectDistinct({ id: calls.conversationId })
    .from(calls)
    .where(and(inProject, isAnyOf(calls.id, callIdsOf(stitch)), ne(calls.conversationId, id)));
  const { kind, author, createdAt } = stitch;
  return { id: stitch.id, kind, author, createdAt, otherIds: others.map((row) => row.id) };
}

export async function loadStitching(
  db: Database,
  projectId: string,
  id: string,
): Promise<Stitching> {
  const [neighbours, latest] = await Promise.all([
    loadNeighbours(db, projectId, id),
    loadLatest(db, projectId, id),
  ]);
  return { neighbours, latest };
}
