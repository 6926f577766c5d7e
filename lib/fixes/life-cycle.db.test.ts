import { and, eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { patterns } from "@/db/schema/patterns";
import { reopenConversations } from "@/lib/conversations/due-threads";
import { followUp } from "@/lib/fixes/follow-up";
import { makeLive, versionWith } from "@/lib/judge/versions";
import { testDatabase, testProject } from "@/test/database";
import {
  blankDescription,
  conversation,
  healthy,
  ingestAndExamine,
  lineage,
  minute,
  range,
  timeout,
} from "@/test/pattern-traffic";
import { grade } from "@/test/traffic";
import { findSuccessor } from "./check-fix";
import { loadVariants } from "./evidence";
import { requirePatternRow } from "./find-pattern";
import { type ChosenStatus, loadHistory, setStatus } from "./life-cycle";
import { listPatterns } from "./list-patterns";
import { readLocalTime } from "./local-time";
import { mergePattern } from "./regroup";
import { describeCheck, labelVariants } from "./wording";

const { db } = await testDatabase();

const halfFailing = (number: number) => (number % 2 === 0 ? timeout(number) : healthy(number));

async function patternIn(records: object[]) {
  const project = await testProject(db);
  const send = (more: object[]) => ingestAndExamine(db, project.id, more);
  await send(records);
  const [{ id }] = (await listPatterns(db, project)).rows;
  return {
    projectId: project.id,
    send,
    read: () => requirePatternRow(db, project.id, id),
    history: async () => (await loadHistory(db, project.id, id)).map(({ status }) => status),
    move: (status: ChosenStatus, at: number) =>
      setStatus(db, project.id, id, status, { actor: "tests", at: minute(at) }),
  };
}

const A_JUDGE = { provider: "openai" as const, model: "any", guidance: "", examples: [] };

async function promoteAJudge(projectId: string) {
  await makeLive(db, await versionWith(db, projectId, A_JUDGE));
  await reopenConversations(db, projectId, eq(conversations.projectId, projectId));
  await grade(db, projectId);
  await followUp(db, projectId);
}

it("goes from a ticket to verified, shrugs off strays, and regresses", async () => {
  const { send, read, move, history } = await patternIn(range(0, 10).flatMap(timeout));
  await move("ticketed", 9);
  await send(range(10, 40).flatMap(halfFailing));
  await move("fixed", 50);
  await move("fixed", 55);
  expect((await read()).fixCheck).toMatchObject({
    baseline: "since_ticket",
    before: { count: 20, total: 40 },
    sampleSize: 20,
  });

  const otherTool = range(200, 5).flatMap((n) => conversation(n, "Hi", [{ tool: "ping" }]));
  await send([...range(50, 19).flatMap(healthy), ...otherTool]);
  expect(await read()).toMatchObject({ status: "fixed", fixCheck: { after: { total: 19 } } });
  await send(healthy(69));
  expect((await read()).status).toBe("verified");

  await send([...timeout(70), ...timeout(71), ...range(72, 20).flatMap(healthy)]);
  expect((await read()).status).toBe("verified");
  await send(range(92, 20).flatMap(halfFailing));
  expect(await history()).toEqual(["regressed", "verified", "fixed", "ticketed"]);

  await move("fixed", 112);
  expect((await read()).fixCheck?.baseline).toBe("since_onset");
});

it("puts a pattern back on the list when its fix changes nothing", async () => {
  const { send, read, move } = await patternIn(range(0, 20).flatMap(halfFailing));
  await move("fixed", 20);
  await send(range(20, 30).flatMap(halfFailing));
  expect(await read()).toMatchObject({ status: "open", fixCheck: { finding: "no_clear_drop" } });
});

it("never verifies on a baseline of one failure", async () => {
  const { send, read, move } = await patternIn(timeout(0));
  await move("fixed", 1);
  await send(range(1, 30).flatMap(healthy));
  expect(await read()).toMatchObject({ status: "fixed", fixCheck: { finding: "no_baseline" } });
});

it("does not count as spared what the judge has yet to read", async () => {
  const { projectId, send, read, move } = await patternIn(
    range(0, 12).flatMap((number) => blankDescription(number)),
  );
  await promoteAJudge(projectId);
  await move("fixed", 12);
  const unclear = [{ tool: "get_asset", response: { name: "churn", description: "" } }];
  await send(range(12, 25).flatMap((n) => conversation(n, "Help me think this through", unclear)));
  expect(await read()).toMatchObject({
    status: "fixed",
    fixCheck: { finding: "collecting", graderVersion: 2, after: { total: 0 } },
  });
});

it.each([
  ["errors", timeout],
  ["silent failures", (number: number) => blankDescription(number)],
])("keeps the baseline of %s when a judge is promoted", async (_, failing) => {
  const { projectId, read, move } = await patternIn(range(0, 12).flatMap(failing));
  await makeLive(db, await versionWith(db, projectId, A_JUDGE));
  await move("fixed", 12);
  expect((await read()).fixCheck).toMatchObject({ finding: "collecting", before: { count: 11 } });
});

it.each([
  { judgeState: "failed" as const },
  { judgeState: "not_sampled" as const, judgeProbability: 1e-9 },
])("does not count as spared what is $judgeState", async (passedOver) => {
  const { projectId, send, read, move } = await patternIn(
    range(0, 12).flatMap((number) => blankDescription(number)),
  );
  await promoteAJudge(projectId);
  await move("fixed", 12);
  const unclear = [{ tool: "get_asset", response: { name: "churn", description: "" } }];
  await send(range(12, 25).flatMap((n) => conversation(n, "Help me think this through", unclear)));
  await db
    .update(conversations)
    .set(passedOver)
    .where(and(eq(conversations.projectId, projectId), eq(conversations.verdict, "undecided")));
  await followUp(db, projectId);
  expect(await read()).toMatchObject({ status: "fixed", fixCheck: { after: { total: 0 } } });
});

it("reads a time in the project's zone", async () => {
  const project = await testProject(db, "Asia/Tokyo");
  const time = await readLocalTime(db, project, "2026-11-03T09:30");
  expect(time).toEqual(new Date("2026-11-03T00:30Z"));
  await expect(readLocalTime(db, project, "2026-02-30T09:30")).rejects.toThrow("Give a date");
});

const crash = (number: number) =>
  lineage(number, { status: 500, response: "Internal server error" });
const empty = (number: number) => lineage(number, { response: { results: [] } });

it("names the error that took the place of the one that was fixed", async () => {
  const { send, read, move } = await patternIn(range(0, 30).flatMap(halfFailing));
  await move("fixed", 30);
  await send(range(30, 40).flatMap(crash));
  const pattern = await read();
  expect(pattern).toMatchObject({ status: "open", fixCheck: { finding: "replaced" } });
  expect(describeCheck(pattern.fixCheck)).toContain("another error took its place");
  expect((await findSuccessor(db, pattern)).tools).toEqual(["get_lineage"]);
});

it.each([
  ["nothing", empty],
  ["error", (number: number) => crash(number).map((call) => ({ ...call, user_query: null }))],
])("does not verify a fix after which the tool gives %s", async (kind, traffic) => {
  const { send, read, move } = await patternIn(range(0, 12).flatMap(timeout));
  await move("fixed", 12);
  await send(range(12, 20).flatMap(traffic));
  expect(await read()).toMatchObject({ status: "open", fixCheck: { replacement: { kind } } });
});

it.each([
  ["too small to measure", range(0, 4).flatMap(timeout)],
  [
    "that calls for a long wait",
    [...range(0, 3).flatMap(timeout), ...range(3, 97).flatMap(healthy)],
  ],
])("reopens a pattern that goes on striking after a baseline %s", async (_, baseline) => {
  const { send, read, move } = await patternIn(baseline);
  await move("fixed", 100);
  await send(range(100, 2).flatMap(timeout));
  expect((await read()).status).toBe("fixed");
  await send(range(102, 8).flatMap(timeout));
  expect(await read()).toMatchObject({ status: "open", fixCheck: { finding: "still_strikes" } });
});

it("refuses a time of the fix that no traffic could test, and reopens one that was stored", async () => {
  const { projectId, read, move } = await patternIn(range(10, 12).flatMap(timeout));
  const inACentury = 100 * 365 * 24 * 60;
  await expect(move("fixed", inACentury)).rejects.toThrow("lies in the future");
  await expect(move("fixed", 9)).rejects.toThrow("before the pattern first struck");
  expect((await read()).status).toBe("open");

  await move("fixed", 30);
  await db
    .update(patterns)
    .set({ fixedAt: minute(inACentury) })
    .where(eq(patterns.projectId, projectId));
  await followUp(db, projectId);
  expect(await read()).toMatchObject({ status: "open", fixedAt: null });
});

it("labels the variants of merged patterns by their causes", async () => {
  const project = await testProject(db);
  const onServer = (server: string, number: number) =>
    timeout(number).map((call) => ({ ...call, server }));
  await ingestAndExamine(db, project.id, [...onServer("east", 0), ...onServer("west", 1)]);
  const [one, other] = (await listPatterns(db, project, {}, { shelf: "all" })).rows;
  const patternId = await mergePattern(db, project.id, one.id, other.id);
  const variants = await loadVariants(db, { project, patternId, filters: {} });
  expect(
    labelVariants(variants)
      .map(({ label }) => label)
      .sort(),
  ).toEqual([
    expect.stringMatching(/^Calls to get_lineage time out.*, on east$/),
    expect.stringMatching(/^Calls to get_lineage time out.*, on west$/),
  ]);
  const twins = labelVariants([variants[0], { ...variants[0], id: "another" }]);
  expect(twins[0].label).not.toBe(twins[1].label);
});

it("verifies a replaced pattern only once its successor is gone too", async () => {
  const { send, read, move } = await patternIn(range(0, 12).flatMap(timeout));
  for (const [from, traffic, status] of [
    [12, crash, "open"],
    [32, crash, "open"],
    [52, healthy, "verified"],
  ] as const) {
    await move("fixed", from);
    await send(range(from, 20).flatMap(traffic));
    expect((await read()).status).toBe(status);
  }
});
