import { eq, sql } from "drizzle-orm";
import { afterEach, assert, beforeEach, expect, test } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { judgements, type judgeSettings } from "@/db/schema/judge";
import type { Project } from "@/db/schema/projects";
import { judgeQueue } from "@/db/schema/queues";
import { workers } from "@/db/schema/workers";
import { summarize } from "@/lib/counts/summary";
import { cancelBackfill, startBackfill } from "@/lib/judge/backfill";
import { createCandidate } from "@/lib/judge/candidates";
import { openLiveJudge, whyUnusable } from "@/lib/judge/judge";
import { saveJudgeLimits } from "@/lib/judge/settings";
import { loadJudgeStatus } from "@/lib/judge/status";
import { testJudge } from "@/lib/judge/test-judge";
import { totalTokens } from "@/lib/judge/usage";
import { listVersions, loadVersion } from "@/lib/judge/versions";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { parseConfig } from "@/lib/runtime/config";
import { testDatabase, testProject } from "@/test/database";
import { aJudgeProgram, type JudgeProgram, REPLIES } from "@/test/judge-program";
import { openQuestions } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { loadConnectStep, loadJudgeStep } from "./judge-step";

const { db } = await testDatabase();
let project: Project;
let program: JudgeProgram;

beforeEach(async () => {
  project = await testProject(db);
  program = aJudgeProgram();
});
afterEach(() => program.remove());

const config = (command?: string) => parseConfig(program.variables(command));
const step = () => loadJudgeStep(db, project.id, config());
const judge = () => judgeDue(db, project.id, config(), { settleSeconds: 0 });
const start = async (share = 1) =>
  startBackfill(db, await openLiveJudge(db, project.id, config()), { share });

async function storeHistory(records: object[]): Promise<void> {
  await ingestAndGrade(db, project.id, records);
  await db
    .update(conversations)
    .set({ lastReceivedAt: sql`now() - make_interval(secs => ${process.uptime() + 60})` })
    .where(eq(conversations.projectId, project.id));
}

test("with no judge, the cost follows the stored conversations", async () => {
  const cost = () => loadConnectStep(db, project.id, parseConfig({}));
  expect(await cost()).toBeNull();
  await storeHistory(openQuestions(3));
  const short = await cost();

  project = await testProject(db);
  const response = { summary: "Seasonal demand. ".repeat(2_000) };
  await storeHistory(openQuestions(3).map((call) => ({ ...call, response })));
  expect(short).toMatchObject({ conversations: 3 });
  expect((await cost())?.tokens).toBeGreaterThan(5 * (short?.tokens ?? Infinity));
});

test("a new judge gets new traffic, and history only when it is chosen", async () => {
  await storeHistory(openQuestions(3, { name: "history" }));
  await ingestAndGrade(db, project.id, openQuestions(1, { name: "fresh" }));
  await judge();
  expect(program.calls().map(({ prompt }) => prompt.includes("fresh week"))).toEqual([true]);
  const offer = { kind: "offer", isHistory: true, share: 1, estimate: { conversations: 3 } };
  expect(await step()).toMatchObject(offer);

  await start();
  expect(await step()).toMatchObject({ kind: "progress", read: 1, total: 4, canStop: true });
  await cancelBackfill(db, project.id);
  expect(await step()).toMatchObject(offer);

  await start();
  await judge();
  expect(await summarize(db, project, {})).toMatchObject({ pass: 4, undecided: 0 });
  expect(await step()).toBeNull();
});

test("a first import need not wait until it has been quiet", async () => {
  await ingestAndGrade(db, project.id, openQuestions(2));
  expect(await step()).toMatchObject({ kind: "offer", isHistory: false });
});

test("a history beyond the day's budget is offered as a sample, once", async () => {
  await storeHistory(openQuestions(40));
  await saveJudgeLimits(db, project.id, { dailyTokens: 30_000 });
  const offer = await step();
  assert(offer?.kind === "offer");
  expect(offer.share * totalTokens([offer.estimate])).toBeLessThan(15_000);

  await start(offer.share);
  await saveJudgeLimits(db, project.id, { dailyTokens: null });
  await judge();
  expect(program.calls().length).toBeGreaterThan(0);
  expect(program.calls().length).toBeLessThan(20);
  expect(await step()).toBeNull();
});

test("a program that is signed out fails no conversation, however long it lasts", async () => {
  const inProject = (table: typeof judgements | typeof judgeQueue | typeof judgeSettings) =>
    eq(table.projectId, project.id);
  await db.insert(workers).values({ id: crypto.randomUUID(), seenAt: new Date(Date.now() + 1e6) });
  program.run(`console.log("Not logged in"); process.exitCode = 1`);
  await storeHistory(openQuestions(3));
  await start();
  await judge();
  await db.update(judgements).set({ setbacks: 99 }).where(inProject(judgements));
  await db.update(judgeQueue).set({ heldUntil: null }).where(inProject(judgeQueue));
  await judge();
  const status = await loadJudgeStatus(db, project.id, config());
  expect(status).toMatchObject({ health: "paused", counts: { backfill: 3, failed: 0 } });
  expect(await step()).toMatchObject({ obstacle: expect.stringMatching(/not signed in.*logged/) });

  program.run(REPLIES);
  await testJudge(db, project.id, config());
  await judge();
  expect((await summarize(db, project, {})).pass).toBeGreaterThanOrEqual(2);
});

test("a judge that ends with no grades does not leave the page silent", async () => {
  program.run(`console.log("Looks fine to me.")`);
  await ingestAndGrade(db, project.id, openQuestions(2));
  await judge();
  expect(await step()).toEqual({ kind: "failed", failed: 2, read: 2 });
});

test("another command is another version, which stores nothing of it", async () => {
  const first = await openLiveJudge(db, project.id, config());
  const changed = config(`${program.file} --key s3cret`);
  const second = await openLiveJudge(db, project.id, changed);
  expect(second.graderVersion).toBe(first.graderVersion + 1);
  expect(JSON.stringify(await listVersions(db, project.id))).not.toContain("s3cret");

  const retired = await loadVersion(db, project.id, first.graderVersion);
  expect(whyUnusable(retired, second.access)).toContain("another VALUELOOP_JUDGE_COMMAND");
  const candidate = createCandidate(db, project.id, changed, { model: "other" });
  await expect(candidate).rejects.toThrow("chooses its model");
});
