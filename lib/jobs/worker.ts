import type { Connection } from "@/db/client";
import { projectsWithTrials, runDueTrials } from "@/lib/calibration/bench/trials";
import { catchUp } from "@/lib/grading/catch-up";
import { projectsToClassify } from "@/lib/grading/classify/classify-due";
import { judgeDue, projectsToJudge } from "@/lib/grading/judge/judge-due";
import { projectsToSettle } from "@/lib/grading/settle/settle-due";
import { distinct } from "@/lib/model/collections";
import { catchUpPatterns } from "@/lib/patterns/catch-up";
import { projectsToExamine } from "@/lib/patterns/examine-due";
import { projectsToFollowUp } from "@/lib/patterns/fixes/follow-up";
import type { Config } from "@/lib/runtime/config";
import { startBoss } from "./boss";
import { startHeartbeat } from "./heartbeat";
import { serveQueue } from "./project-queue";

/** Returns how to stop it, which waits for the batch under way. */
export async function startWorker(
  { db, address }: Connection,
  config: Config,
): Promise<() => Promise<void>> {
  const boss = await startBoss(address);
  const stopHeartbeat = await startHeartbeat(db);
  const stopGrading = await serveQueue(boss, {
    name: "grade",
    findProjects: async () =>
      distinct([...(await projectsToSettle(db)), ...(await projectsToClassify(db))]),
    work: (projectId, shouldStop) =>
      catchUp(db, projectId, { settleSeconds: config.VALUELOOP_SETTLE_SECONDS, shouldStop }),
  });
  // Grades change no faster than conversations settle, so fixes are measured no oftener.
  const followUpSeconds = Math.max(2 * config.VALUELOOP_SETTLE_SECONDS, 2);
  const stopPatterns = await serveQueue(boss, {
    name: "patterns",
    findProjects: async () =>
      distinct([
        ...(await projectsToExamine(db)),
        ...(await projectsToFollowUp(db, followUpSeconds)),
      ]),
    work: (projectId, shouldStop) =>
      catchUpPatterns(db, projectId, { followUpSeconds, shouldStop }),
  });

  // A queue of its own, so that a slow model never holds up the rules.
  const stopJudging = await serveQueue(boss, {
    name: "judge",
    findProjects: () => projectsToJudge(db, config),
    work: (projectId, shouldStop) =>
      judgeDue(db, projectId, config, {
        settleSeconds: config.VALUELOOP_SETTLE_SECONDS,
        shouldStop,
      }),
  });
  const stopTrials = await serveQueue(boss, {
    name: "trial",
    findProjects: () => projectsWithTrials(db, config),
    work: (projectId, shouldStop) => runDueTrials(db, projectId, config, shouldStop),
  });

  return async () => {
    await stopTrials();
    await stopJudging();
    await stopGrading();
    await stopPatterns();
    await boss.stop({ graceful: true, wait: true });
    await stopHeartbeat();
  };
}
