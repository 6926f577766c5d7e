import { eq } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import type { Project } from "@/db/schema/projects";
import { readings } from "@/db/schema/readings";
import { summarize } from "@/lib/counts/summary";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import { followUp } from "@/lib/fixes/follow-up";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { loadStockReplies } from "@/lib/screens/tools/stock-replies";
import { loadToolRows } from "@/lib/screens/tools/tool-list";
import { testDatabase, testProject } from "@/test/database";
import { judgeServer } from "@/test/judge-server";
import { ingestAndExamine } from "@/test/pattern-traffic";
import { NO_ANSWER, orderLookUps } from "@/test/stock-traffic";
import { grade, ingestAndGrade } from "@/test/traffic";
import { setReplyMeaning } from "./reply-meanings";

const { db } = await testDatabase();
const judge = await judgeServer();
let project: Project;

beforeEach(async () => {
  project = await testProject(db);
  await ingestAndExamine(db, project.id, [
    ...orderLookUps([1, 2, 3], NO_ANSWER),
    ...orderLookUps([4], (id) => ({ id, status: "shipped" })),
    ...orderLookUps([5], () => "No matches found"),
    ...orderLookUps([6], () => ({ result: "Error: bad gateway" })),
    ...orderLookUps([7], () => ({ content: [{ type: "text", text: "Not found" }], isError: true })),
  ]);
});

const listed = () => loadStockReplies(db, project, { tool: "get_order" });
const summary = (filters = {}) => summarize(db, project, filters);

async function say(meaning: string | null) {
  const [{ key }] = await listed();
  await setReplyMeaning(db, project.id, { replyKey: key, meaning, saidBy: "kim@example.com" });
  await grade(db, project.id);
  await followUp(db, project.id);
}

test("what calls reported and what they gave are counted apart, and lead to their conversations", async () => {
  expect(await summary()).toMatchObject({ failedCalls: 1, hiddenErrors: 1, emptyCalls: 1 });
  expect(await loadToolRows(db, project, {})).toMatchObject([
    { calls: 7, errors: 2, hiddenErrors: 1, empties: 1, unclear: 3 },
  ]);
  const [{ key }] = await listed();
  const filters = [
    { gave: "error" },
    { gave: "nothing:get_order" },
    { gave: "error:x" },
    { reply: key },
  ];
  const found = await Promise.all(filters.map(summary));
  expect(found.map(({ calls }) => calls)).toEqual([2, 1, 0, 3]);
});

test("only a reply to three different arguments is listed", async () => {
  expect(await listed()).toMatchObject([
    { template: "Zu … liegt derzeit nichts vor", calls: 3, readAs: "unclear", said: null },
  ]);
});

test("a meaning regrades what holds the reply, holds for later calls, and can be taken back", async () => {
  const before = await summary();
  await say("error");
  expect(await summary()).toMatchObject({ pass: 1, fail: 4, hiddenErrors: 4, failedCalls: 1 });

  await say(null);
  expect(await summary()).toEqual(before);

  await say("nothing");
  await ingestAndExamine(db, project.id, orderLookUps([8], NO_ANSWER));
  expect(await summary()).toMatchObject({ fail: 1, emptyCalls: 5 });
  expect(await listed()).toMatchObject([{ calls: 4, said: { meaning: "nothing" } }]);
});

test("a meaning holds in its own project alone", async () => {
  await say("error");
  project = await testProject(db);
  await ingestAndGrade(db, project.id, orderLookUps([1], NO_ANSWER));
  expect(await summary()).toMatchObject({ undecided: 1, hiddenErrors: 0 });
});

test("the judge's grades stay, and are not paid for again", async () => {
  const judgeAll = () => judgeDue(db, project.id, judge.config(), { settleSeconds: 0 });
  await judgeAll();
  const { length: asked } = judge.requests;
  await say("nothing");
  await judgeAll();
  expect(await summary({ graded_by: "judge" })).toMatchObject({ calls: 5, undecided: 0 });
  expect(judge.requests).toHaveLength(asked);
});

test("an unknown meaning or reply is refused", async () => {
  await expect(say("maybe")).rejects.toThrow("data, nothing or an error");
  const said = { replyKey: "0".repeat(32), meaning: "data", saidBy: "kim@example.com" };
  await expect(setReplyMeaning(db, project.id, said)).rejects.toThrow("No stored call");
});

test("readings go with their calls", async () => {
  await say("error");
  await eraseSubject(db, project.id, { customer: "acme" });
  expect(await db.$count(readings, eq(readings.projectId, project.id))).toBe(0);
  expect(await listed()).toEqual([]);
});
