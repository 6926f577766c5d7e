import type { Connection } from "@/db/client";
import { catchUp } from "@/lib/grading/catch-up";
import { projectsToClassify } from "@/lib/grading/classify/classify-due";
import { projectsToSettle } from "@/lib/grading/settle/settle-due";
import { distinct } from "@/lib/model/collections";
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

  return async () => {
    await stopGrading();
    await boss.stop({ graceful: true, wait: true });
    await stopHeartbeat();
  };
}
