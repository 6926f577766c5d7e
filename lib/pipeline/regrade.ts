import { and, eq, exists, gt, isNotNull, lt, notExists, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { graderVersions, regrades } from "@/db/schema/grades";
import { projects } from "@/db/schema/projects";
import { isAnyOf, upsertMany } from "@/db/sql";
import { queueRegrade } from "@/lib/conversations/due-threads";
import { RULES_VERSION } from "@/lib/rules/apply-rules";
import { type CatchUpOptions, catchUp } from "./catch-up";

/** Small enough that live traffic, which settles in the same queue, hardly waits. */
const BATCH_SIZE = 500;

const ofTheseRules = (projectId: string | typeof projects.id) =>
  and(eq(regrades.projectId, projectId), eq(regrades.rulesVersion, RULES_VERSION));

/** Those that earlier rules have graded, and that today's have not been through. */
export async function projectsToRegrade(db: Database, only?: string): Promise<string[]> {
  const earlier = db
    .select({ number: graderVersions.number })
    .from(graderVersions)
    .where(
      and(
        eq(graderVersions.projectId, projects.id),
        lt(graderVersions.rulesVersion, RULES_VERSION),
      ),
    );
  const finished = db
    .select({ after: regrades.after })
    .from(regrades)
    .where(and(ofTheseRules(projects.id), eq(regrades.isDone, true)));
  const rows = await db
    .select({ id: projects.id })
    .from(projects)
    .where(and(only ? eq(projects.id, only) : undefined, exists(earlier), notExists(finished)));
  return rows.map(({ id }) => id);
}

async function leftToRegrade(db: Database, projectId: string): Promise<SQL | null> {
  if ((await projectsToRegrade(db, projectId)).length === 0) return null;
  const [progress] = await db.select().from(regrades).where(ofTheseRules(projectId));
  return sql`${and(
    eq(conversations.projectId, projectId),
    isNotNull(conversations.revisionId),
    progress?.after ? gt(conversations.id, progress.after) : undefined,
  )}`;
}

export async function countUnderOldRules(db: Database, projectId: string): Promise<number> {
  const left = await leftToRegrade(db, projectId);
  return left ? db.$count(conversations, left) : 0;
}

/** False when none was left. The place is saved with the batch, so a stop at any point loses nothing. */
function queueNextBatch(db: Database, projectId: string): Promise<boolean> {
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const left = await leftToRegrade(tx, projectId);
    if (!left) return false;
    const batch = await tx
      .select({ id: conversations.id })
      .from(conversations)
      .where(left)
      .orderBy(conversations.id)
      .limit(BATCH_SIZE);
    const ids = batch.map(({ id }) => id);
    await queueRegrade(tx, projectId, isAnyOf(conversations.id, ids));
    const progress = { after: ids.at(-1) ?? null, isDone: ids.length < BATCH_SIZE };
    await upsertMany(
      tx,
      regrades,
      [{ projectId, rulesVersion: RULES_VERSION, ...progress }],
      ["after", "isDone"],
    );
    return true;
  });
}

/** Applies this release's reading and rules to what earlier ones settled. */
export async function regradeByRules(
  db: Database,
  projectId: string,
  options: CatchUpOptions = {},
): Promise<void> {
  // Each batch to its end, or the next would pile up behind it and hold up live traffic.
  do await catchUp(db, projectId, options);
  while (!options.shouldStop?.() && (await queueNextBatch(db, projectId)));
}
