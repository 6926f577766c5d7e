import { and, eq, notExists, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { calls, imports } from "@/db/schema/calls";
import { emitterTallies, spans } from "@/db/schema/sources";
import { takeBackChoices } from "@/lib/ingest/read-settings";
import { handOverSharedCalls } from "@/lib/ingest/shared-calls";
import { forgetTraces } from "@/lib/ingest/span-store";
import { UserError } from "@/lib/util/errors";
import { deleteDerived, eraseCalls } from "./erase-calls";

/** Removes the calls that only this import holds, and what it chose. Returns how many calls. */
export async function undoImport(
  db: Database,
  projectId: string,
  importId: string,
): Promise<number> {
  const isIt = and(
    eq(imports.projectId, projectId),
    z.guid().safeParse(importId).success ? eq(imports.id, importId) : sql`false`,
  );
  if ((await db.$count(imports, isIt)) === 0)
    throw new UserError("not_found", "This project has no such import.");

  await forgetTraces(db, projectId, eq(spans.importId, importId));
  await handOverSharedCalls(db, projectId, importId);
  const removed = await eraseCalls(db, projectId, eq(calls.importId, importId));
  const anyCall = db.select({ id: calls.id }).from(calls).where(eq(calls.projectId, projectId));
  await db
    .delete(emitterTallies)
    .where(and(eq(emitterTallies.projectId, projectId), notExists(anyCall)));
  await takeBackChoices(db, projectId, importId);
  await db.update(imports).set({ undoneAt: sql`now()` }).where(isIt);
  await deleteDerived(db, projectId);
  return removed;
}
