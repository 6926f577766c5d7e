import type { Stitch } from "@/db/schema/stitches";
import type { Call } from "@/lib/model/call";
import { groupBy } from "@/lib/util/collections";

type Choice = Pick<Stitch, "kind" | "firstCallIds" | "secondCallIds">;

/**
 * Regroups calls as members chose, oldest choice first. A call that no choice names, such as a late
 * one, stays with the last named call of its group: one with the same ask, if there is any.
 */
export function applyStitches<C extends Pick<Call, "id" | "ask">>(
  groups: readonly (readonly C[])[],
  choices: readonly Choice[],
): C[][] {
  const chosen = new Map<string, object>();
  for (const { kind, firstCallIds, secondCallIds } of choices) {
    for (const id of firstCallIds) chosen.set(id, firstCallIds);
    for (const id of secondCallIds) chosen.set(id, kind === "merge" ? firstCallIds : secondCallIds);
  }

  const placed = groups.flatMap((group) => {
    const byAsk = new Map<string, object>();
    let latest = group.map(({ id }) => chosen.get(id)).find(Boolean) ?? group;
    return group.map((call) => {
      const own = chosen.get(call.id);
      latest = own ?? latest;
      if (own && call.ask !== null) byAsk.set(call.ask, own);
      return { call, part: own ?? byAsk.get(call.ask ?? "") ?? latest };
    });
  });
  return [...groupBy(placed, ({ part }) => part).values()].map((part) =>
    part.map(({ call }) => call),
  );
}
