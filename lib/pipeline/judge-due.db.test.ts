import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { judgements, judgeSettings } from "@/db/schema/judge";
import type { Project } from "@/db/schema/projects";
import { lacksVerdicts, satisfaction } from "@/lib/counts/rates";
import { summarize } from "@/lib/counts/summary";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import { followUp } from "@/lib/fixes/follow-up";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { cancelBackfill, estimateBackfill, startBackfill } from "@/lib/judge/backfill";
import { createCandidate } from "@/lib/judge/candidates";
import { addRubricExample } from "@/lib/judge/examples";
import { openLiveJudge } from "@/lib/judge/judge";
import { saveJudgeLimits } from "@/lib/judge/settings";
import { loadJudgeStatus } from "@/lib/judge/status";
import { listVersions } from "@/lib/judge/versions";
import { listCustomers } from "@/lib/screens/customers/customer-list";
import { testDatabase, testProject } from "@/test/database";
import { aReply } from "@/test/judge-provider";
import { judgeServer } from "@/test/judge-server";
import { openQuestions, plainHits } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { judgeDue, projectsToJudge } from "./judge-due";

const { db } = await testDatabase();
const server = await judgeServer();
let project: Project;

beforeEach(async () => {
  project = await testProject(db);
  await saveJudgeLimits(db, project.id, { auditRate: 0 });
});

const send = (records) => ingestAndGrade(db, project.id, records);
const judge = (variables = {}) =>
  judgeDue(db, project.id, server.config(undefined, variables), { settleSeconds: 0 });
const summary = () => summarize(db, project, {});
const status = () => loadJudgeStatus(db, project.id, server.config());
const ONE_AT_A_TIME = { VALUELOOP_JUDGE_CONCURRENCY: "1" };

describe("live judging", () => {
  test("grades what the rules leave, and nothing else", async () => {
    server.respond = () => aReply("missing_data");
    await send([...openQuestions(3), ...plainHits(2)]);
    expect(await projectsToJudge(db, server.config())).toContain(project.id);
    await judge();
    expect(await summary()).toMatchObject({ pass: 2, fail: 3, value: 3, undecided: 0 });
    expect(server.requests).toHaveLength(3);
    expect(await projectsToJudge(db, server.config())).not.toContain(project.id);
  });

  test("pays once for a revision, whatever the number of workers, and again for a new one", async () => {
    const calls = openQuestions(12);
    await send(calls);
    await Promise.all([judge(), judge(), judge()]);
    await send(calls);
    await judge();
    expect(server.requests).toHaveLength(12);

    await send([{ ...calls[0], id: "late" }]);
    await judge();
    expect(server.requests).toHaveLength(13);
    expect((await status()).today).toMatchObject([{ requests: 13, inputTokens: 13 * 900 }]);
  });

  test("keeps to its concurrency", async () => {
    server.respond = () => sleep(50, aReply("resolved"));
    await send(openQuestions(8));
    await judge({ VALUELOOP_JUDGE_CONCURRENCY: "2" });
    expect(server.requests).toHaveLength(8);
    expect(server.mostAtOnce).toBeLessThanOrEqual(2);
  });

  test("stops at the day's budget, and leaves the rest waiting", async () => {
    await saveJudgeLimits(db, project.id, { dailyTokens: 3_000 });
    await send(openQuestions(5));
    await judge(ONE_AT_A_TIME);
    expect(await status()).toMatchObject({
      health: "over_budget",
      counts: { done: 3, waiting: 2 },
    });
  });

  test("keeps an audit beside the rules' grade, which stands", async () => {
    server.respond = () => aReply("missing_data");
    await saveJudgeLimits(db, project.id, { auditRate: 1 });
    await send(plainHits(1));
    await judge();
    expect(await summary()).toMatchObject({ pass: 1, fail: 0 });
    const given = await db.select().from(grades).where(eq(grades.projectId, project.id));
    expect(given.map(({ result }) => result).sort()).toEqual(["missing_data", "resolved"]);
  });

  test("a fault leaves the conversation undecided, with its cause", async () => {
    server.respond = () => ({ text: "Looks fine to me!" });
    await send(openQuestions(2));
    await judge();
    expect(await summary()).toMatchObject({ undecided: 2, fail: 0, unsampled: 0 });
    expect(await status()).toMatchObject({
      health: "failing",
      failures: [{ fault: "malformed", count: 2 }],
    });
  });

  test("an outage pauses the judge, and fails no conversation", async () => {
    server.respond = () => ({ status: 503, body: "down" });
    await send(openQuestions(9));
    await judge(ONE_AT_A_TIME);
    expect(await status()).toMatchObject({ health: "paused", counts: { waiting: 9, failed: 0 } });
  });
});

describe("a sample", () => {
  beforeEach(async () => {
    server.respond = () => aReply("capability_gap");
    await saveJudgeLimits(db, project.id, { sampleRate: 0.25 });
  });

  test("stands for those that it passed over, in rates and in ranks", async () => {
    await send([...openQuestions(120), ...plainHits(40)]);
    await judge();
    await saveJudgeLimits(db, project.id, { sampleRate: 1 });
    await send(openQuestions(60, { name: "later", customer: "initech" }));
    await judge();

    const acme = await summarize(db, project, { customer: "acme" });
    expect(acme.fail).toBeGreaterThan(15);
    expect(acme.fail).toBeLessThan(45);
    expect(acme.unsampled).toBe(120 - acme.fail);
    expect(satisfaction(acme)).toBeCloseTo(40 / 160);
    expect(lacksVerdicts(acme)).toBe(false);

    const { rows } = await listCustomers(db, project, {});
    expect(rows.map(({ customer }) => customer)).toEqual(["acme", "initech"]);

    await followUp(db, project.id);
    const found = (await listPatterns(db, project, { customer: "acme" })).rows;
    expect(found).toMatchObject([{ conversations: acme.fail, unsampled: 3 * acme.fail }]);
  });

  test("is the same for the same traffic", async () => {
    async function judgedIds() {
      await send(openQuestions(30));
      await judge();
      const rows = await db
        .select()
        .from(conversations)
        .where(eq(conversations.projectId, project.id));
      return rows.flatMap((row) => (row.result ? row.outcomeId : [])).sort();
    }
    const first = await judgedIds();
    project = await testProject(db);
    await saveJudgeLimits(db, project.id, { sampleRate: 0.25 });
    expect(first).not.toEqual([]);
    expect(await judgedIds()).toEqual(first);
  });
});

test("a backfill is priced first, waits behind live traffic, and takes half the budget", async () => {
  await send(openQuestions(6, { name: "history" }));
  const live = await openLiveJudge(db, project.id, server.config());
  await sleep(5);
  await db
    .update(judgeSettings)
    .set({ liveSince: new Date() })
    .where(eq(judgeSettings.projectId, project.id));
  await saveJudgeLimits(db, project.id, { dailyTokens: 8_000, inputPrice: 3, outputPrice: 15 });

  const estimate = await estimateBackfill(db, live, {});
  expect(estimate.conversations).toBe(6);
  expect(estimate.dollars).toBeGreaterThan(0);
  expect(server.requests).toEqual([]);

  await startBackfill(db, live, {});
  await send(openQuestions(2, { name: "fresh" }));
  await judge(ONE_AT_A_TIME);
  const wasFresh = server.requests.map(({ prompt }) => prompt.includes("fresh week"));
  expect(wasFresh).toEqual([true, true, false, false, false, false]);
  expect((await status()).counts).toMatchObject({ done: 6, backfill: 2 });
});

test("a cancelled backfill leaves the sample standing for the rest", async () => {
  await saveJudgeLimits(db, project.id, { sampleRate: 0.3 });
  await send(openQuestions(30));
  await judge();
  const before = await summary();
  expect(before.sampled).toBeGreaterThan(0);

  await saveJudgeLimits(db, project.id, { sampleRate: 1 });
  await startBackfill(db, await openLiveJudge(db, project.id, server.config()), {});
  await cancelBackfill(db, project.id);
  expect(await summary()).toEqual(before);
});

test("a reason with NUL in it is stored", async () => {
  server.respond = () => aReply("resolved", { reason: "It is\u0000 there." });
  await send(openQuestions(1));
  await judge();
  expect(await summary()).toMatchObject({ pass: 1 });
});

describe("an erasure", () => {
  const erase = () => eraseSubject(db, project.id, { customer: "acme" });

  test("while the judge is reading leaves nothing of its answer", async () => {
    server.respond = () => erase().then(() => aReply("resolved"));
    await send(openQuestions(1));
    await judge();
    expect(server.requests).toHaveLength(1);
    expect(await db.$count(grades, eq(grades.projectId, project.id))).toBe(0);
    expect(await db.$count(judgements, eq(judgements.projectId, project.id))).toBe(0);
  });

  test("reaches the notes on a grader version's examples", async () => {
    await send(openQuestions(1));
    const [{ revisionId }] = await db.select().from(grades).where(eq(grades.projectId, project.id));
    await addRubricExample(db, project.id, {
      revisionId,
      result: "resolved",
      note: "Acme's secret",
    });
    await createCandidate(db, project.id, server.config(), {});
    const versions = async () => JSON.stringify(await listVersions(db, project.id));
    expect(await versions()).toContain("secret");
    await erase();
    expect(await versions()).not.toContain("secret");
  });
});
