import { and, eq, exists, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { judgeSettings } from "@/db/schema/judge";
import { projects } from "@/db/schema/projects";
import type { JudgePurpose } from "@/lib/model/judge";
import type { Config } from "@/lib/runtime/config";
import { isPaused } from "./health";
import { type Judge, nameOfModel, openLiveJudge } from "./judge";
import { modelAccess } from "./model";
import { obtainAnswer } from "./obtain";
import { inParallelLoops } from "./parallel-loops";
import { claimNext, isReadyIn, type Lane } from "./queue";
import { recordOutcome } from "./record-outcome";
import { awaitsDraw, drawSample } from "./sampling";
import { loadJudgeSettings } from "./settings";
import { dailyBudget, loadUsage, maySpend } from "./usage";
import { liveVersion } from "./versions";

export interface JudgeDueOptions {
  /** The judge takes what has been quiet for 20 times this. */
  settleSeconds: number;
  /** Asked between conversations. */
  shouldStop?: () => boolean;
  /** Told how many conversations this run has dealt with so far. */
  onProgress?: (count: number) => void;
}

/** Those that the pause and the budget allow just now, live traffic first. */
async function openLanes(db: Database, projectId: string, config: Config): Promise<Lane[]> {
  if (await isPaused(db, projectId)) return [];
  const settings = await loadJudgeSettings(db, projectId);
  const spent = await loadUsage(db, projectId, 1);
  const budget = dailyBudget(settings, config);
  if (maySpend(spent, budget, "backfill")) return ["waiting", "backfill"];
  return maySpend(spent, budget, "live") ? ["waiting"] : [];
}

/** False when there is nothing more that this judge may take. */
async function judgeNext(db: Database, judge: Judge, settleSeconds: number): Promise<boolean> {
  const { projectId, graderVersion, config } = judge;
  const settings = await loadJudgeSettings(db, projectId);
  let drawn = await drawSample(db, settings, settleSeconds);
  while (drawn > 0) drawn = await drawSample(db, settings, settleSeconds);
  if ((await liveVersion(db, projectId))?.number !== graderVersion) return false;

  for (const lane of await openLanes(db, projectId, config)) {
    const claimed = await claimNext(db, projectId, lane);
    if (!claimed) continue;
    const isAudit = claimed.conversation.gradedBy === "rules";
    const livePurpose: JudgePurpose = isAudit ? "audit" : "live";
    const purpose = lane === "backfill" ? lane : livePurpose;
    const probability = isAudit ? settings.auditRate : claimed.conversation.judgeProbability;

    const outcome = await obtainAnswer(db, judge, { subject: claimed.standing, purpose });
    await recordOutcome(db, claimed, outcome, { graderVersion, probability });
    return true;
  }
  return false;
}

/**
 * Judges all that is due in a project, as far as the budget and the provider allow. Without a judge
 * it does nothing. Any number may run at once. `loadJudgeStatus` says what is left, and why.
 */
export async function judgeDue(
  db: Database,
  projectId: string,
  config: Config,
  { settleSeconds, shouldStop = () => false, onProgress }: JudgeDueOptions,
): Promise<void> {
  if (!modelAccess(config)) return;
  const judge = await openLiveJudge(db, projectId, config);
  let count = 0;
  await inParallelLoops(config.VALUELOOP_JUDGE_CONCURRENCY, async () => {
    if (shouldStop() || !(await judgeNext(db, judge, settleSeconds))) return false;
    count += 1;
    onProgress?.(count);
    return true;
  });
}

export async function projectsToJudge(db: Database, config: Config): Promise<string[]> {
  const access = modelAccess(config);
  if (!access) return [];
  const hasAny = (where: SQL | undefined) =>
    exists(
      db
        .select({ id: conversations.id })
        .from(conversations)
        .where(and(eq(conversations.projectId, projects.id), where)),
    );
  const needsNoTokens = or(
    sql`${judgeSettings.configuredModel} is distinct from ${nameOfModel(access)}`,
    hasAny(awaitsDraw(judgeSettings.liveSince, config.VALUELOOP_SETTLE_SECONDS)),
  );
  const rows = await db
    .select({
      id: projects.id,
      needsNoTokens: sql<boolean>`${needsNoTokens}`,
      waiting: sql<boolean>`${hasAny(isReadyIn("waiting"))}`,
      backfill: sql<boolean>`${hasAny(isReadyIn("backfill"))}`,
    })
    .from(projects)
    .leftJoin(judgeSettings, eq(judgeSettings.projectId, projects.id));

  const ids: string[] = [];
  for (const row of rows) {
    const lanes = row.waiting || row.backfill ? await openLanes(db, row.id, config) : [];
    if (row.needsNoTokens || lanes.some((lane) => row[lane])) ids.push(row.id);
  }
  return ids;
}
