import { and, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import {
  driftChecks,
  outputShapes,
  problemReports,
  recoveries,
  signals,
  toolUses,
} from "@/db/schema/signals";
import { excluded, insertMany, isAnyOf } from "@/db/sql";
import { extend } from "@/lib/util/collections";
import { uuidOf } from "@/lib/util/hash";
import { wasteOf } from "./friction/signal";
import type { Observation } from "./observe";

/** Replaces what was seen in these conversations, which the caller has locked. */
export async function saveObservations(
  tx: Database,
  projectId: string,
  conversations: readonly { id: string; observed: Observation }[],
): Promise<void> {
  const ids = conversations.map(({ id }) => id);
  for (const table of [toolUses, signals, recoveries]) {
    await tx
      .delete(table)
      .where(and(eq(table.projectId, projectId), isAnyOf(table.conversationId, ids)));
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
  await insertMany(tx, outputShapes, [...shapes.values()]);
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
  if (uses.length === 0) return;

  const { changedFrom } = driftChecks;
  await tx
    .insert(driftChecks)
    .values({
      projectId,
      changedFrom: new Date(Math.min(...uses.map((use) => use.firstCalledAt.getTime()))),
    })
    .onConflictDoUpdate({
      target: driftChecks.projectId,
      set: { changedFrom: sql`least(${changedFrom}, ${excluded(changedFrom)})` },
    });
}
