import type { Connection, Database } from "@/db/client";
import { listProjects, requireProjectById } from "@/lib/access/projects";
import { projectsWithTrials, runDueTrials } from "@/lib/calibration/bench/trials";
import { projectsToRecount } from "@/lib/counts/recount";
import { recountDays } from "@/lib/counts/recount-days";
import { finishErasures, projectsWithUnfinishedErasures } from "@/lib/erasure/erase-calls";
import { applyRetention } from "@/lib/erasure/retention";
import { projectsToFollowUp } from "@/lib/fixes/follow-up";
import { projectsToRemask } from "@/lib/ingest/remask/queue";
import { remask } from "@/lib/ingest/remask/remask";
import { pruneSpans } from "@/lib/ingest/span-store";
import { projectsWithDailyRun, runDaily } from "@/lib/integrations/daily";
import { projectsToSync, syncDueTickets } from "@/lib/integrations/sync-tickets";
import { judgeDue, projectsToJudge } from "@/lib/judge/judge-due";
import { catchUp } from "@/lib/pipeline/catch-up";
import { projectsToExamine } from "@/lib/pipeline/examine-due";
import { projectsToRegrade, regradeByRules } from "@/lib/pipeline/regrade";
import { projectsToSettle } from "@/lib/pipeline/settle-due";
import type { Config } from "@/lib/runtime/config";
import { projectsToCheckForDrift } from "@/lib/signals/drift/check-drift";
import { projectsToClassify } from "@/lib/taxonomy/classify-due";
import { distinct } from "@/lib/util/collections";
import { startBoss } from "./boss";
import { catchUpPatterns } from "./catch-up-patterns";
import { startHeartbeat } from "./heartbeat";
import type { ProjectQueue } from "./project-queue";
import { serveQueue } from "./project-queue";

/** Apart, so that a slow model or tracker never holds up the rules. */
function queuesFor(db: Database, config: Config): ProjectQueue[] {
  const settleSeconds = config.VALUELOOP_SETTLE_SECONDS;
  // Grades change no faster than conversations settle, so fixes are measured no oftener.
  const followUpSeconds = Math.max(2 * settleSeconds, 2);
  const inAny = async (...lists: Promise<string[]>[]) =>
    distinct((await Promise.all(lists)).flat());
  return [
    {
      name: "grade",
      findProjects: () => inAny(projectsToSettle(db), projectsToClassify(db)),
      work: (id, shouldStop) => catchUp(db, id, { settleSeconds, shouldStop }),
    },
    {
      name: "regrade",
      lookEveryMs: 5_000,
      findProjects: () => projectsToRegrade(db),
      work: (id, shouldStop) => regradeByRules(db, id, { settleSeconds, shouldStop }),
    },
    {
      name: "remask",
      lookEveryMs: 2_000,
      findProjects: () => projectsToRemask(db),
      work: (id, shouldStop) => remask(db, id, shouldStop),
    },
    {
      name: "patterns",
      findProjects: () =>
        inAny(
          projectsToExamine(db),
          projectsToFollowUp(db, followUpSeconds),
          projectsToCheckForDrift(db, followUpSeconds),
        ),
      work: (id, shouldStop) => catchUpPatterns(db, id, { followUpSeconds, shouldStop }),
    },
    {
      name: "counts",
      // Seldom, so that the days of an import are not counted again after every batch.
      lookEveryMs: 30_000,
      findProjects: () => projectsToRecount(db),
      work: async (id, shouldStop) => recountDays(db, await requireProjectById(db, id), shouldStop),
    },
    {
      name: "judge",
      findProjects: () => projectsToJudge(db, config),
      work: (id, shouldStop) => judgeDue(db, id, config, { settleSeconds, shouldStop }),
    },
    {
      name: "trial",
      findProjects: () => projectsWithTrials(db, config),
      work: (id, shouldStop) => runDueTrials(db, id, config, shouldStop),
    },
    {
      name: "retention",
      lookEveryMs: 10 * 60_000,
      findProjects: async () => (await listProjects(db)).map(({ id }) => id),
      async work(id) {
        await pruneSpans(db, id);
        await applyRetention(db, id);
      },
    },
    {
      name: "erasure",
      lookEveryMs: 10 * 60_000,
      findProjects: () => projectsWithUnfinishedErasures(db),
      work: () => finishErasures(db),
    },
    {
      name: "integrations",
      lookEveryMs: 5_000,
      findProjects: () => inAny(projectsToSync(db, config), projectsWithDailyRun(db)),
      async work(id, shouldStop) {
        const project = await requireProjectById(db, id);
        await syncDueTickets(db, project, config, shouldStop);
        await runDaily(db, project, config);
      },
    },
  ];
}

/** Returns how to stop it, which waits for the batch under way. */
export async function startWorker(
  { db, address }: Connection,
  config: Config,
): Promise<() => Promise<void>> {
  const queues = queuesFor(db, config);
  const queueNames = queues.map(({ name }) => name);
  const { boss, stop: stopBoss } = await startBoss(address, queueNames);
  const stopHeartbeat = await startHeartbeat(db);
  const stops: (() => Promise<void>)[] = [];
  for (const queue of queues) stops.push(await serveQueue(boss, queue));

  return async () => {
    await Promise.all(stops.map((stop) => stop()));
    await stopBoss();
    await stopHeartbeat();
  };
}
