import { and, eq, lte, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { type Trial, trials } from "@/db/schema/judge";
import { type Judge, openJudge, openLiveJudge } from "@/lib/judge/judge";
import { modelAccess } from "@/lib/judge/model";
import { listPromotions, loadVersion, makeLive } from "@/lib/judge/versions";
import type { Config } from "@/lib/runtime/config";
import { UserError } from "@/lib/util/errors";
import { attemptCases, forgetFaults, isUnasked, loadAttempts, type Run } from "./attempts";
import { casesIn, freezeLabels, unseenBy } from "./bench-set";

/** For a trial that the budget or the provider holds up. */
const NEXT_TRY = sql`now() + interval '1 minute'`;
const isDue = lte(trials.dueAt, sql`now()`);

/** A version on the labelled set, and then the live one on the same cases, to compare it with. */
export async function trialRuns(
  db: Database,
  projectId: string,
  config: Config,
  number: number,
): Promise<Run[]> {
  const live = await openLiveJudge(db, projectId, config);
  const tried = await openJudge(db, await loadVersion(db, projectId, number), config);
  const judges = number === live.graderVersion ? [live] : [tried, live];
  const labelled = await casesIn(db, projectId, await freezeLabels(db, projectId));
  const cases = unseenBy([tried.spec, live.spec], labelled);
  return judges.map((judge) => ({ judge, cases, view: "everything" }));
}

async function saveTrial(
  db: Database,
  { projectId, graderVersion }: Pick<Trial, "projectId" | "graderVersion">,
  set: { dueAt: SQL | null; finishedAt?: SQL },
): Promise<void> {
  await db
    .insert(trials)
    .values({ projectId, graderVersion, ...set })
    .onConflictDoUpdate({ target: [trials.projectId, trials.graderVersion], set });
}

export function finishTrial(db: Database, judge: Judge): Promise<void> {
  return saveTrial(db, judge, { dueAt: null, finishedAt: sql`now()` });
}

/** A worker runs it. Cases that met a fault in an earlier trial are asked again. */
export async function requestTrial(
  db: Database,
  projectId: string,
  config: Config,
  number: number,
) {
  const runs = await trialRuns(db, projectId, config, number);
  if (runs.every(({ cases }) => cases.length === 0)) {
    throw new UserError(
      "conflict",
      "There are no labels to try it on. Review some conversations first.",
    );
  }
  for (const run of runs) await forgetFaults(db, run);
  await saveTrial(
    db,
    { projectId, graderVersion: number },
    { dueAt: sql`now() - interval '1 ms'` },
  );
}

export function listTrials(db: Database, projectId: string): Promise<Trial[]> {
  return db.select().from(trials).where(eq(trials.projectId, projectId));
}

export async function projectsWithTrials(db: Database, config: Config): Promise<string[]> {
  if (!modelAccess(config)) return [];
  const rows = await db.selectDistinct({ id: trials.projectId }).from(trials).where(isDue);
  return rows.map(({ id }) => id);
}

export async function runDueTrials(
  db: Database,
  projectId: string,
  config: Config,
  shouldStop: () => boolean = () => false,
): Promise<void> {
  const due = await db
    .select()
    .from(trials)
    .where(and(eq(trials.projectId, projectId), isDue));
  for (const trial of due) {
    const runs = await trialRuns(db, projectId, config, trial.graderVersion).catch((error) => {
      // The provider or the release has changed since it was asked for.
      if (error instanceof UserError) return null;
      throw error;
    });
    const attempts = [];
    for (const run of runs ?? []) attempts.push(...(await attemptCases(db, run, shouldStop)));

    if (!runs?.[0]) await saveTrial(db, trial, { dueAt: null });
    else if (!attempts.some(isUnasked)) await finishTrial(db, runs[0].judge);
    else if (!shouldStop()) await saveTrial(db, trial, { dueAt: NEXT_TRY });
  }
}

async function whyNotPromote(db: Database, run: Run): Promise<string | null> {
  const { projectId, graderVersion: number } = run.judge;
  const wasLive = (await listPromotions(db, projectId)).some((each) => each.number === number);
  if (wasLive || run.cases.length === 0) return null;

  const trial = (await listTrials(db, projectId)).find((each) => each.graderVersion === number);
  if (!trial?.finishedAt) return `Run version ${number} on the labelled set first.`;
  const hasGraded = (await loadAttempts(db, run)).some(({ result }) => result !== null);
  return hasGraded ? null : `Version ${number} gave no valid reply on the labelled set.`;
}

/** Makes a version grade new traffic. History keeps its grades until a backfill. */
export async function promoteVersion(
  db: Database,
  projectId: string,
  config: Config,
  number: number,
): Promise<void> {
  const [run] = await trialRuns(db, projectId, config, number);
  const obstacle = run && (await whyNotPromote(db, run));
  if (obstacle) throw new UserError("conflict", obstacle);
  await db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    await makeLive(tx, await loadVersion(tx, projectId, number));
  });
}
