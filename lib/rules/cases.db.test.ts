import { createReadStream } from "node:fs";
import { and, eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { conversations } from "@/db/schema/conversations";
import { grades } from "@/db/schema/grades";
import { loadCallsById } from "@/lib/calls/select-calls";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { importFile } from "@/lib/ingest/import-file";
import type { Rejection } from "@/lib/readers/entries";
import { stringifyJson } from "@/lib/util/json";
import { secondsAfterNoon } from "@/test/calls";
import { testDatabase, testProject } from "@/test/database";
import { grade, ingestAndGrade } from "@/test/traffic";

const { db } = await testDatabase();

function gradedIn(projectId: string) {
  return db
    .select({
      calls: conversations.callCount,
      verdict: conversations.verdict,
      result: conversations.result,
      rule: grades.rule,
      witnessCallIds: grades.witnessCallIds,
    })
    .from(conversations)
    .leftJoin(grades, and(eq(grades.projectId, projectId), eq(grades.id, conversations.gradeId)))
    .where(eq(conversations.projectId, projectId))
    .orderBy(conversations.outcomeId);
}

async function importCase(name: string) {
  const { id } = await testProject(db);
  const file = new URL(`../../test/fixtures/cases/${name}.jsonl`, import.meta.url);
  const rejections: Rejection[] = [];
  const onRejected = (rejection: Rejection) => void rejections.push(rejection);
  await importFile(db, id, { name, bytes: createReadStream(file) }, { onRejected });
  await grade(db, id);
  return { id, rejections };
}

describe("from a file to its grades", () => {
  const resolved = { verdict: "pass", result: "resolved" };
  const undecided = (rule: string) => ({ verdict: "undecided", result: null, rule });

  it.each([
    ["named-hit", [resolved]],
    ["empty-200", [undecided("empty_result")]],
    ["empty-but-seen-elsewhere", [{ result: "tool_fault", witnessCallIds: ["c2"] }, resolved]],
    ["echoed-name", [undecided("empty_result")]],
    ["blank-description", [{ verdict: "fail", result: "missing_data" }]],
    ["recovery", [{ verdict: "pass", result: "resolved_after_recovery" }]],
    ["error-in-prose", [{ verdict: "fail", result: "tool_fault" }]],
    ["two-asks-one-answer", [undecided("several_parts")]],
    ["user-complains", [undecided("complaint")]],
    ["true-not-found", [undecided("not_found")]],
    ["rationale-only", [{ verdict: "unmeasurable", result: null }]],
    ["colliding-outcome-id", [{ calls: 1 }, { calls: 1 }]],
    ["session-per-call", [{ calls: 3 }]],
    ["full-then-sparse", [{ calls: 1, ...resolved }]],
  ])("%s", async (name, expected) => {
    const { id } = await importCase(name);
    expect(await gradedIn(id)).toMatchObject(expected);
  });

  it("awkward-text", async () => {
    const { id } = await importCase("awkward-text");
    const [call] = await loadCallsById(db, id, ["c1"]);
    expect(stringifyJson(call?.response ?? null)).toContain('"row_id":107505301260286111');
  });

  it("one-bad-line", async () => {
    const { id, rejections } = await importCase("one-bad-line");
    expect(await gradedIn(id)).toMatchObject([{ calls: 2 }]);
    expect(rejections).toMatchObject([{ line: 2 }]);
  });
});

const DAY = 86_400;

function record(id: string, ask: string, fields: object) {
  const shared = { timestamp: secondsAfterNoon(0).toISOString(), server: "crm", customer: "acme" };
  return { id, outcome_id: id, user_query: ask, status: 200, ...shared, ...fields };
}

describe("a witness", () => {
  const miss = record("miss", "Find the Initech account", {
    tool: "search_accounts",
    arguments: { query: "Initech" },
    response: [],
  });
  const witness = (seconds: number, fields: object = {}) =>
    record("witness", "List my accounts", {
      timestamp: secondsAfterNoon(seconds).toISOString(),
      tool: "list_accounts",
      response: [{ id: "a-17", name: "Initech" }],
      ...fields,
    });

  async function missAfter(...arrivals: object[]) {
    const { id } = await testProject(db);
    for (const arrival of arrivals) await ingestAndGrade(db, id, [arrival]);
    return (await gradedIn(id))[0];
  }

  it.each([-7, 7])("counts from %i days away, whichever arrives first", async (days) => {
    const fault = { result: "tool_fault", witnessCallIds: ["witness"] };
    expect(await missAfter(miss, witness(days * DAY))).toMatchObject(fault);
    expect(await missAfter(witness(days * DAY), miss)).toMatchObject(fault);
  });

  it.each([
    ["over a week later", witness(7 * DAY + 1)],
    ["over a week earlier", witness(-7 * DAY - 1)],
    ["for another customer", witness(60, { customer: "globex" })],
    ["on another server", witness(60, { server: "billing" })],
    ["in a failed call", witness(60, { status: 500 })],
    ["by the call that made the thing", witness(60, { tool: "create_account" })],
  ])("does not count %s", async (_, other) => {
    expect(await missAfter(miss, other)).toMatchObject({ verdict: "undecided" });
  });
});

describe("a catalogue", () => {
  const search = { name: "search_contacts" };
  const wish = record("wish", "Create a contact for Ana Ruiz", {
    tool: "search_contacts",
    arguments: { query: "Ana Ruiz" },
    response: [],
    timestamp: "2020-01-01T00:00:00Z",
  });

  it("regrades on arrival, and a later version leaves earlier traffic alone", async () => {
    const { id } = await testProject(db);
    await ingestAndGrade(db, id, [wish]);
    expect(await gradedIn(id)).toMatchObject([{ verdict: "undecided" }]);

    for (const tools of [[search], [search, { name: "create_contact" }]]) {
      await storeCatalogues(db, id, { server: "crm", tools });
      await grade(db, id);
      expect(await gradedIn(id)).toMatchObject([{ result: "capability_gap" }]);
    }
  });

  it("says nothing of another server", async () => {
    const { id } = await testProject(db);
    await ingestAndGrade(db, id, [wish]);
    await storeCatalogues(db, id, { server: "billing", tools: [search] });
    await grade(db, id);
    expect(await gradedIn(id)).toMatchObject([{ verdict: "undecided" }]);
  });
});
