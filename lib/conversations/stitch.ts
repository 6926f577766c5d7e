import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations, revisions } from "@/db/schema/conversations";
import { isAnyOf } from "@/db/sql";
import { loadCallsById, type StoredCall } from "@/lib/calls/load-calls";
import { compareCalls } from "@/lib/model/call";
import { groupBy, isNonEmpty, type NonEmpty } from "@/lib/util/collections";
import { hashOf } from "@/lib/util/hash";
import type { CallStub } from "./due-sittings";
import { assignIds, type Predecessor } from "./identity";
import type { Redirect } from "./retire";
import { separateTopics } from "./topics/separate-topics";

export interface Stitched {
  id: string;
  revisionId: string;
  sittingStartedAt: Date;
  /** In order. Each still names the conversation that it was in before. */
  calls: NonEmpty<StoredCall>;
}

export interface Stitching {
  conversations: Stitched[];
  redirects: Redirect[];
}

/** The calls are in order. */
export function revisionIdOf(calls: readonly StoredCall[]): string {
  return hashOf(calls.map((call) => [call.id, call.contentHash]));
}

function groupsOf(sitting: NonEmpty<StoredCall>): Omit<Stitched, "id">[] {
  const [{ outcomeId, timestamp }] = sitting;
  const groups = outcomeId === null ? separateTopics(sitting) : [sitting];
  return groups
    .map((calls) => calls.toSorted(compareCalls))
    .filter(isNonEmpty)
    .map((calls) => ({
      calls,
      revisionId: revisionIdOf(calls),
      sittingStartedAt: timestamp,
    }));
}

async function loadPredecessors(
  db: Database,
  projectId: string,
  calls: readonly StoredCall[],
): Promise<Predecessor[]> {
  const members = groupBy(calls, (call) => call.conversationId);
  const rows = await db
    .select({
      id: conversations.id,
      startedAt: conversations.startedAt,
      settledCallIds: revisions.callIds,
    })
    .from(conversations)
    .leftJoin(
      revisions,
      and(eq(revisions.projectId, projectId), eq(revisions.id, conversations.revisionId)),
    )
    .where(
      and(eq(conversations.projectId, projectId), isAnyOf(conversations.id, [...members.keys()])),
    );
  return rows.map(({ id, startedAt, settledCallIds }) => {
    const callIds = (members.get(id) ?? []).map((call) => call.id);
    // A late call was only put here by a guess, which must not decide who keeps an id.
    const stitched = new Set(settledCallIds);
    const own = callIds.filter((callId) => stitched.has(callId));
    return {
      id,
      startedAt,
      settled: settledCallIds !== null,
      callIds: own.length > 0 ? own : callIds,
    };
  });
}

/** Works out the conversations of these sittings, and writes nothing. */
export async function stitch(
  db: Database,
  projectId: string,
  sittings: readonly NonEmpty<CallStub>[],
): Promise<Stitching> {
  const sittingOfCall = new Map(
    sittings.flatMap((sitting) => sitting.map((stub) => [stub.id, sitting] as const)),
  );
  const calls = await loadCallsById(db, projectId, [...sittingOfCall.keys()]);
  const groups = [...groupBy(calls, (call) => sittingOfCall.get(call.id)).values()].flatMap(
    groupsOf,
  );

  const { named, redirects } = assignIds(groups, await loadPredecessors(db, projectId, calls));
  return { conversations: named, redirects };
}
