import { eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { remasks } from "@/db/schema/sources";

export type Remask = typeof remasks.$inferSelect;

/** The pass that is under way, or else the last one. */
export async function loadRemask(db: Database, projectId: string): Promise<Remask | null> {
  const [row] = await db.select().from(remasks).where(eq(remasks.projectId, projectId));
  return row ?? null;
}

/** Starts from the first call again. A pass that rewrites goes on doing so. */
export function queueRemask(
  db: Database,
  projectId: string,
  { rewrites }: Pick<Remask, "rewrites">,
): Promise<void> {
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const last = await loadRemask(tx, projectId);
    const underWay = last?.finishedAt === null ? last : null;
    const pass = {
      rewrites: rewrites || (underWay?.rewrites ?? false),
      step: 0,
      after: null,
      changedCalls: underWay?.changedCalls ?? 0,
      finishedAt: null,
    };
    await tx
      .insert(remasks)
      .values({ projectId, ...pass })
      .onConflictDoUpdate({ target: remasks.projectId, set: pass });
  });
}

export async function projectsToRemask(db: Database): Promise<string[]> {
  const rows = await db.select().from(remasks).where(isNull(remasks.finishedAt));
  return rows.map(({ projectId }) => projectId);
}
