import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, getTableColumns } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { type GraderVersion, graderVersions, promotions } from "@/db/schema/grades";
import type { JudgeSpec } from "@/lib/model/judge";
import { RULES_VERSION } from "@/lib/rules/apply-rules";
import { UserError } from "@/lib/util/errors";
import { RUBRIC_VERSION } from "./rubric";

/** Newest first. */
export function listVersions(db: Database, projectId: string): Promise<GraderVersion[]> {
  return db
    .select()
    .from(graderVersions)
    .where(eq(graderVersions.projectId, projectId))
    .orderBy(desc(graderVersions.number));
}

export async function loadVersion(
  db: Database,
  projectId: string,
  number: number,
): Promise<GraderVersion> {
  const version = (await listVersions(db, projectId)).find((each) => each.number === number);
  if (!version) throw new UserError("not_found", `There is no grader version ${number}.`);
  return version;
}

export interface Promoted extends GraderVersion {
  promotedAt: Date;
}

/** Each time that a version went live, newest first. */
export function listPromotions(db: Database, projectId: string) {
  return db
    .select({ ...getTableColumns(graderVersions), promotedAt: promotions.createdAt })
    .from(promotions)
    .innerJoin(
      graderVersions,
      and(
        eq(graderVersions.projectId, promotions.projectId),
        eq(graderVersions.number, promotions.graderVersion),
      ),
    )
    .where(eq(promotions.projectId, projectId))
    .orderBy(desc(promotions.id));
}

/** Null until something has been graded. */
export async function liveVersion(db: Database, projectId: string): Promise<Promoted | null> {
  const [live] = await listPromotions(db, projectId).limit(1);
  return live ?? null;
}

/** Earlier rules and rubrics are not in this release, so their versions can no longer grade. */
export function canRun({ rulesVersion, judge }: GraderVersion): boolean {
  return rulesVersion === RULES_VERSION && (!judge || judge.rubricVersion === RUBRIC_VERSION);
}

/** The version with this judge and today's rules and rubric. The caller holds the project's lock. */
export async function versionWith(
  tx: Database,
  projectId: string,
  spec: Omit<JudgeSpec, "rubricVersion"> | null,
): Promise<GraderVersion> {
  const judge = spec && { ...spec, rubricVersion: RUBRIC_VERSION };
  const versions = await listVersions(tx, projectId);
  const same = versions.find((each) => canRun(each) && isDeepStrictEqual(each.judge, judge));
  if (same) return same;

  const number = (versions[0]?.number ?? 0) + 1;
  const version = { projectId, number, rulesVersion: RULES_VERSION, judge, createdAt: new Date() };
  await tx.insert(graderVersions).values(version);
  return version;
}

/** The caller holds the project's lock. */
export async function makeLive(tx: Database, { projectId, number }: GraderVersion): Promise<void> {
  if ((await liveVersion(tx, projectId))?.number === number) return;
  await tx.insert(promotions).values({ projectId, graderVersion: number });
}

/** Makes sure that the live version can grade. New rules start a new one. */
export async function ensureLiveVersion(db: Database, projectId: string): Promise<void> {
  const seen = await liveVersion(db, projectId);
  if (seen && canRun(seen)) return;
  await db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const live = await liveVersion(tx, projectId);
    await makeLive(tx, await versionWith(tx, projectId, live?.judge ?? null));
  });
}
