import type { Database } from "@/db/client";
import type { Project } from "@/db/schema/projects";
import { ensureDemoProject } from "@/lib/access/projects";
import { listRounds } from "@/lib/calibration/rounds";
import { simulateRound } from "@/lib/calibration/simulated-round";
import { listRuns } from "@/lib/evals/register";
import { followUp } from "@/lib/fixes/follow-up";
import { setStatus } from "@/lib/fixes/life-cycle";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { listCatalogues, storeCatalogues } from "@/lib/ingest/catalogues";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { judgeOnlyFrom } from "@/lib/judge/settings";
import type { Call } from "@/lib/model/call";
import { WEEKLY_SAMPLE } from "@/lib/model/label";
import { catchUp } from "@/lib/pipeline/catch-up";
import { learn } from "@/lib/pipeline/learn";
import type { NonEmpty } from "@/lib/util/collections";
import { addDays, dayAt } from "@/lib/util/days";
import { parseJson } from "@/lib/util/json";
import { runDemoEvals } from "./evals";
import { DAY_MS, FIX_DAY, playHistory, startBefore, TICKET_DAY } from "./traffic/history";
import type { Traffic } from "./traffic/play";

export const DEMO_ACTOR = "the demo script";
const FIRST_ROUND = { weeks: 4, labels: 100 };
const WEEKS_SINCE = 4;
const LONGEST_LOAD_MS = 5 * 60_000;

/** Through the same door as any server's, and graded by the same rules. */
export async function sendTraffic(
  db: Database,
  projectId: string,
  traffic: Traffic,
): Promise<void> {
  const known = (await listCatalogues(db, projectId))[0]?.receivedAt ?? new Date(0);
  for (const { since, catalogue } of traffic.catalogues.filter((each) => each.since > known)) {
    await storeCatalogues(db, projectId, parseJson(JSON.stringify(catalogue)), since);
  }
  await ingestBody(db, projectId, Buffer.from(JSON.stringify(traffic.calls)), 0);
  await catchUp(db, projectId);
  await followUp(db, projectId);
}

/** Only says when the fix was made. Whether it worked is left to the measurement. */
async function recordFix(db: Database, project: Project, start: Date): Promise<void> {
  const { rows } = await listPatterns(db, project, { result: ["bad_arguments"] });
  const pattern = rows.find(({ tools, failed }) => tools.includes("get_lineage") && failed > 0);
  if (!pattern) return;
  const on = (day: number) => ({ actor: DEMO_ACTOR, at: new Date(start.getTime() + day * DAY_MS) });
  await setStatus(db, project.id, pattern.id, "ticketed", on(TICKET_DAY));
  await setStatus(db, project.id, pattern.id, "fixed", {
    ...on(FIX_DAY),
    note: "Version 1.5.0 lists the valid directions.",
  });
  await followUp(db, project.id);
}

/** As a team would: one round, and then the weekly samples. All at once, since it marks the demo as loaded. */
function simulateReview(db: Database, project: Project, start: Date, { truths }: Traffic) {
  const day = (number: number) => addDays(dayAt(start, project.timeZone), number);
  const weeks = (first: number, count: number) => ({
    seed: `demo ${first}`,
    from: day(7 * first),
    to: day(7 * (first + count) - 1),
    author: DEMO_ACTOR,
    resultOf: ([call]: NonEmpty<Call>) => truths.get(call.id) ?? null,
  });
  return db.transaction(async (tx) => {
    await simulateRound(tx, project, {
      ...weeks(0, FIRST_ROUND.weeks),
      labels: FIRST_ROUND.labels,
    });
    for (let week = 0; week < WEEKS_SINCE; week++) {
      const sample = { weekly: true, labels: WEEKLY_SAMPLE };
      await simulateRound(tx, project, { ...weeks(FIRST_ROUND.weeks + week, 1), ...sample });
    }
  });
}

/** Creates the demo project, or finishes one that was interrupted. */
export async function loadDemo(db: Database): Promise<Project> {
  const project = await ensureDemoProject(db);
  const isLoaded = (await listRounds(db, project.id)).some(({ simulated }) => simulated);
  if (isLoaded) return project;

  // Nobody should pay for judging made-up traffic without asking for it.
  await judgeOnlyFrom(db, project.id, new Date(Date.now() + LONGEST_LOAD_MS));
  const start = startBefore(project.createdAt);
  const traffic = await playHistory(start);
  await sendTraffic(db, project.id, traffic);
  await recordFix(db, project, start);
  if ((await listRuns(db, project.id)).length === 0) await runDemoEvals(db, project, DEMO_ACTOR);
  await simulateReview(db, project, start, traffic);
  await learn(db, project.id);
  return project;
}
