import type { Database } from "@/db/client";
import { outputShapes, problemReports, recoveries, signals, toolUses } from "@/db/schema/signals";
import { deleteAnyOf, insertMany } from "@/db/sql";
import { extend } from "@/lib/util/collections";
import { uuidOf } from "@/lib/util/hash";
import { wasteOf } from "./friction/signal";
import type { Observation } from "./observe";

/** Replaces what was seen in these conversations, and returns when they first used a tool. */
export async function saveObservations(
  tx: Database,
  projectId: string,
  conversations: readonly { id: string; observed: Observation }[],
): Promise<Date | null> {
  const ids = conversations.map(({ id }) => id);
  for (const table of [toolUses, signals, recoveries]) {
    await deleteAnyOf(tx, projectId, table, table.conversationId, ids);
  }

  const rowsOf = <Row>(pick: (observed: Observation) => Row[]) =>
    conversations.flatMap(({ id, observed }) =>
      pick(observed).map((row, position) => ({ projectId, conversationId: id, position, ...row })),
    );
  const shapes = new Map<string, typeof outputShapes.$inferInsert>();
  /** A tool's answers have few shapes, so each is hashed once. */
  function idOfShape(fields: string[]): string {
    const key = fields.join();
    const shape = shapes.get(key) ?? { projectId, id: uuidOf(fields), fields };
    shapes.set(key, shape);
    return shape.id;
  }
  const uses = rowsOf((each) => each.uses).map((use) =>
    extend(use, { shapeId: use.shape && idOfShape(use.shape) }),
  );

  await insertMany(tx, toolUses, uses);
  // In one order, since two batches that meet the same new shapes would deadlock.
  const inOrder = [...shapes.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  await insertMany(tx, outputShapes, inOrder);
  await insertMany(
    tx,
    signals,
    rowsOf((each) => each.signals).map((row) => extend(row, wasteOf([row]))),
  );
  await insertMany(
    tx,
    recoveries,
    rowsOf((each) => each.recoveries),
  );
  await insertMany(
    tx,
    problemReports,
    rowsOf((each) => each.reports),
  );
  const times = uses.map((use) => use.firstCalledAt.getTime());
  return times.length > 0 ? new Date(Math.min(...times)) : null;
}
