import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { calls } from "@/db/schema/calls";
import { sharedCalls } from "@/db/schema/sources";
import { isAnyOf } from "@/db/sql";

/** Notes that an import, or a request (null), holds these calls too, so that no other's Undo takes them. */
export async function shareCalls(
  db: Database,
  projectId: string,
  ids: readonly string[],
  importId: string | null,
): Promise<void> {
  if (ids.length === 0) return;
  const imported = and(
    eq(calls.projectId, projectId),
    isAnyOf(calls.id, ids),
    isNotNull(calls.importId),
  );
  if (importId !== null) {
    await db.execute(sql`
      insert into ${sharedCalls} (project_id, call_id, import_id)
      select project_id, id, ${importId} from ${calls}
      where ${imported} and import_id <> ${importId}
      order by id
      on conflict do nothing
    `);
  } else if ((await db.$count(calls, imported)) > 0) {
    await db.transaction(async (tx) => {
      await lockProject(tx, projectId);
      await tx.update(calls).set({ importId: null }).where(imported);
    });
  }
}

/** Leaves an import with only the calls that no other holds. */
export function handOverSharedCalls(
  db: Database,
  projectId: string,
  importId: string,
): Promise<void> {
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    await tx
      .delete(sharedCalls)
      .where(and(eq(sharedCalls.projectId, projectId), eq(sharedCalls.importId, importId)));
    const otherHolder = sql`(
      select held.import_id from ${sharedCalls} as held
      where held.project_id = ${projectId} and held.call_id = calls.id
      limit 1
    )`;
    await tx.execute(sql`
      update ${calls} set import_id = ${otherHolder}
      where project_id = ${projectId} and import_id = ${importId} and ${otherHolder} is not null
    `);
  });
}
