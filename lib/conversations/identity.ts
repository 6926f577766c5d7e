import { randomUUID } from "node:crypto";
import { groupBy } from "@/lib/util/collections";
import type { Redirect } from "./store";

export interface Predecessor {
  id: string;
  callIds: readonly string[];
  /** It has been stitched before, so links and labels may point at it. */
  settled: boolean;
  startedAt: Date;
}

interface Claim {
  predecessor: Predecessor;
  group: number;
  overlap: number;
}

function strongestFirst(a: Claim, b: Claim): number {
  return (
    Number(b.predecessor.settled) - Number(a.predecessor.settled) ||
    b.overlap - a.overlap ||
    a.predecessor.startedAt.getTime() - b.predecessor.startedAt.getTime() ||
    a.group - b.group
  );
}

/**
 * Names freshly stitched groups of calls. The largest overlap keeps a conversation's id, and
 * a conversation that keeps none redirects to where most of its calls went.
 */
export function assignIds<Group extends { calls: readonly { id: string }[] }>(
  groups: readonly Group[],
  predecessors: readonly Predecessor[],
): { named: (Group & { id: string })[]; redirects: Redirect[] } {
  const groupOfCall = new Map(
    groups.flatMap(({ calls }, group) => calls.map(({ id }) => [id, group] as const)),
  );
  const claims = predecessors
    .flatMap((predecessor) => {
      const destinations = predecessor.callIds.flatMap((id) => groupOfCall.get(id) ?? []);
      const byGroup = [...groupBy(destinations, (group) => group)];
      return byGroup.map(([group, shared]) => ({ predecessor, group, overlap: shared.length }));
    })
    .sort(strongestFirst);

  const inherited = new Map<number, string>();
  const kept = new Set<string>();
  for (const { predecessor, group } of claims) {
    if (inherited.has(group) || kept.has(predecessor.id)) continue;
    inherited.set(group, predecessor.id);
    kept.add(predecessor.id);
  }

  const lost = claims.filter(({ predecessor }) => !kept.has(predecessor.id));
  const redirects = [...groupBy(lost, ({ predecessor }) => predecessor.id)].flatMap(
    ([fromId, [strongest]]) => {
      const toId = inherited.get(strongest.group);
      return toId ? [{ fromId, toId }] : [];
    },
  );
  const named = groups.map((group, at) => ({ ...group, id: inherited.get(at) ?? randomUUID() }));
  return { named, redirects };
}
