import { eq } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import type { Project } from "@/db/schema/projects";
import { labelRevision } from "@/lib/calibration/picked-labels";
import { loadTrend } from "@/lib/counts/trend";
import { startBackfill } from "@/lib/judge/backfill";
import { createCandidate } from "@/lib/judge/candidates";
import { addRubricExample } from "@/lib/judge/examples";
import { openLiveJudge } from "@/lib/judge/judge";
import { liveVersion } from "@/lib/judge/versions";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { loadVersionChanges } from "@/lib/screens/overview/version-changes";
import { testDatabase, testProject } from "@/test/database";
import { aReply } from "@/test/judge-provider";
import { judgeServer } from "@/test/judge-server";
import { openQuestions } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { runBench } from "./bench";
import { freezeLabels } from "./bench-set";
import { promoteVersion, requestTrial, runDueTrials } from "./trials";

const { db } = await testDatabase();
const server = await judgeServer();
const config = server.config();
const GUIDANCE = "Seasonal demand explains nothing in a bad week.";
let project: Project;

// Without the guidance it passes everything.
beforeEach(async () => {
  project = await testProject(db);
  server.respond = ({ system, prompt }) =>
    aReply(
      system.includes(GUIDANCE) && /in bad\w* week/.test(prompt) ? "missing_data" : "resolved",
    );
});

async function sendAndJudge(records) {
  await ingestAndGrade(db, project.id, records);
  await judgeDue(db, project.id, config, { settleSeconds: 0 });
}

async function labelledTraffic() {
  await sendAndJudge([...openQuestions(6, { name: "good" }), ...openQuestions(4, { name: "bad" })]);
  const rows = await db.select().from(conversations).where(eq(conversations.projectId, project.id));
  for (const { revisionId, outcomeId } of rows) {
    const result = outcomeId.startsWith("bad") ? "missing_data" : "resolved";
    await labelRevision(db, project.id, "test", revisionId, { result, note: "", flags: [] });
  }
  return rows;
}

const candidate = async () =>
  (await createCandidate(db, project.id, config, { guidance: GUIDANCE })).number;

async function bench(versions, views = ["everything"]) {
  const thresholds = { minKappa: 0.4, minAgreement: 0, minValid: 0.9 };
  const set = await freezeLabels(db, project.id);
  return runBench(db, project.id, config, { ...thresholds, set, versions, views, retry: false });
}

test("a candidate is promoted only after it has run on the labels", async () => {
  await labelledTraffic();
  const number = await candidate();
  await expect(promoteVersion(db, project.id, config, number)).rejects.toThrow(
    "labelled set first",
  );

  await requestTrial(db, project.id, config, number);
  await runDueTrials(db, project.id, config);
  // The live version's answers were paid for already.
  expect(server.requests).toHaveLength(20);
  await promoteVersion(db, project.id, config, number);
  expect(await liveVersion(db, project.id)).toMatchObject({
    number,
    judge: { guidance: GUIDANCE },
  });
});

test("the bench fails a judge that passes everything, and passes one that agrees", async () => {
  await labelledTraffic();
  const lenient = await bench([]);
  expect(lenient.passed).toBe(false);
  expect(lenient.results[0].slices.overall).toMatchObject({ kappa: 0, falsePasses: { share: 1 } });

  const guided = await bench([await candidate()], ["everything", "truncated", "best-output"]);
  expect(guided.passed).toBe(true);
  expect(guided.results.map(({ slices }) => slices.overall.kappa)).toEqual([1, 1, 1]);
});

test("a version is not scored on its own examples", async () => {
  const [{ revisionId }] = await labelledTraffic();
  await addRubricExample(db, project.id, { revisionId, result: "resolved" });
  const { set, results } = await bench([await candidate()]);
  expect([set.seenAsExamples, results[0].cases]).toEqual([1, 9]);
});

test("the trend splits a move into the grader's part and the traffic's", async () => {
  const timestamp = new Date(Date.now() - 3_600_000);
  await sendAndJudge([
    ...openQuestions(24, { name: "good", timestamp }),
    ...openQuestions(6, { name: "bad", timestamp }),
  ]);
  await promoteVersion(db, project.id, config, await candidate());
  const soon = new Date(Date.now() + 1_000);
  await sendAndJudge([
    ...openQuestions(5, { name: "goodish", timestamp: soon }),
    ...openQuestions(5, { name: "badly", timestamp: soon }),
  ]);
  const latest = async () =>
    (await loadVersionChanges(db, project, {}, await loadTrend(db, project, {})))[0];
  expect(await latest()).toMatchObject({ before: 1, after: 0.5, pairs: 0, moves: null });

  await startBackfill(db, await openLiveJudge(db, project.id, config), {});
  await judgeDue(db, project.id, config, { settleSeconds: 0 });
  expect(await latest()).toMatchObject({
    before: 1,
    pairs: 30,
    moves: { grader: expect.closeTo(-0.2), traffic: expect.closeTo(-0.3) },
  });
});
