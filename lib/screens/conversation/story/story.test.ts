import { describe, expect, test } from "vitest";
import type { Call } from "@/lib/model/call";
import type { Evidence } from "@/lib/model/grade";
import { readCall } from "@/lib/responses/read-call";
import { aCall, secondsAfterNoon } from "@/test/calls";
import { cite } from "./citations";
import { stageAnswers } from "./stage-answers";
import { type CallStep, type Story, tellStory } from "./story";

const FOUND: Partial<Call> = { status: 200, response: { results: [{ name: "orders" }] } };
const FAILED: Partial<Call> = { status: 504, response: "upstream timed out" };
const EMPTY: Partial<Call> = { status: 200, response: { results: [] } };

function callsOf(fields: Partial<Call>[]) {
  return fields.map((own, index) =>
    readCall(aCall({ id: `c${index + 1}`, timestamp: secondsAfterNoon(index), ...own })),
  );
}

function evidenceIn(callId: string, part: Evidence["part"], quote: string | null): Evidence {
  return { callId, part, quote, note: "It decides." };
}

function outline({ steps }: Story) {
  return steps.map((step) => {
    if (step.kind === "fold") return step.calls.map(({ number }) => number);
    return step.kind === "ask" ? `ask ${step.number}` : step.number;
  });
}

function callSteps({ steps }: Story): CallStep[] {
  return steps.flatMap((step) => {
    if (step.kind === "ask") return [];
    return step.kind === "fold" ? step.calls : [step];
  });
}

test("each distinct ask enters once, before the call that first carries it", () => {
  const asks = ["Find orders", "Find orders", "Who owns it?", "Find orders"];
  const story = tellStory(callsOf(asks.map((ask) => ({ ...FOUND, ask }))));
  expect(outline(story)).toEqual(["ask 1", 1, 2, "ask 2", 3, 4]);
  expect(story.asks.map(({ callId }) => callId)).toEqual(["c1", "c3"]);
});

describe("calls that brought nothing", () => {
  test("fold from three in a row", () => {
    const story = tellStory(callsOf([FAILED, EMPTY, FOUND, FAILED, EMPTY, FAILED, FOUND]));
    expect(outline(story)).toEqual([1, 2, 3, [4, 5, 6], 7]);
  });

  test("never fold over an ask or evidence", () => {
    const calls = callsOf([...Array(4).fill(FAILED), { ...FAILED, ask: "Try again" }, FAILED]);
    const story = tellStory(calls, [evidenceIn("c4", "response", "timed out")]);
    expect(outline(story)).toEqual([[1, 2, 3], 4, "ask 1", 5, 6]);
  });
});

test("a retry is the next call to the same tool after one that brought nothing", () => {
  const story = tellStory(
    callsOf([
      { ...EMPTY, arguments: { query: "order" } },
      { ...FOUND, tool: "list_schemas" },
      { ...FOUND, server: "another" },
      { ...FOUND, arguments: { query: "orders" } },
      { ...FOUND, arguments: { query: "invoices" } },
    ]),
  );
  const changes = [{ field: "query", before: '"order"', after: '"orders"' }];
  expect(callSteps(story).map(({ retry }) => retry)).toEqual([
    null,
    null,
    null,
    { of: 1, changes, moreChanges: 0 },
    null,
  ]);
});

test("an error under status 200 is told apart from one that the trace reports", () => {
  const inProse = { status: 200, response: "Error: search index unavailable" };
  expect(callSteps(tellStory(callsOf([inProse, FAILED])))).toMatchObject([
    { gave: "error", errorInProse: true },
    { gave: "error", errorInProse: false },
  ]);
});

describe("a story stays small", () => {
  const rows = (count: number) =>
    Array.from({ length: count }, (_, index) => ({ name: `t_${index}`, about: "x".repeat(80) }));

  test("of 500 calls, only the two ends and the evidence come with their bodies", () => {
    const calls = callsOf(Array(500).fill({ status: 200, response: { results: rows(30) } }));
    const steps = callSteps(tellStory(calls, [evidenceIn("c250", "response", "t_29")]));
    expect(steps).toHaveLength(500);
    expect(steps.filter(({ body }) => body).map(({ number }) => number)).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8, 250, 497, 498, 499, 500,
    ]);
  });

  test("a response of 5 MB gives a few kilobytes, which hold the evidence from its far end", () => {
    const response = { results: rows(50_000) };
    expect(JSON.stringify(response).length).toBeGreaterThan(5_000_000);
    const calls = callsOf([{ status: 200, response }]);
    const told = JSON.stringify(tellStory(calls, [evidenceIn("c1", "response", "t_49999")]));
    expect(told.length).toBeLessThan(10_000);
    expect(told).toContain('"text":"t_49999","mark":"evidence"');
  });
});

test("a citation leads to the part that shows it, or nowhere for another conversation's call", () => {
  const calls = callsOf([
    { ...FOUND, ask: "Find orders" },
    { ...FAILED, ask: "Who owns it?" },
  ]);
  const evidence = [
    evidenceIn("c2", "ask", "owns"),
    evidenceIn("c2", "error", "timed out"),
    evidenceIn("elsewhere", "response", "orders"),
  ];
  expect(cite(calls, evidence).map(({ place }) => place)).toEqual([
    { anchor: "ask-2", label: "Ask 2" },
    { anchor: "call-2-response", label: "Call 2, response" },
    null,
  ]);
});

test.each([
  ["resolved", ["yes", "yes", "yes", "yes"]],
  ["resolved_partially", ["yes", "yes", "yes", "partly"]],
  ["misrouted_tool", ["no", "not_reached", "not_reached", "not_reached"]],
  ["tool_fault", ["yes", "yes", "no", "not_reached"]],
  ["missing_data", ["yes", "yes", "yes", "no"]],
  ["capability_gap", Array(4).fill("not_reached")],
  [null, Array(4).fill("unknown")],
] as const)("the stage questions for %s", (result, answers) => {
  expect(stageAnswers(result).map(({ answer }) => answer)).toEqual(answers);
});

test("quotes past the first 100 in one response stand beside their notes", () => {
  const names = Array.from({ length: 102 }, (_, index) => `table_${index}`);
  const evidence = names.map((name) => evidenceIn("c1", "response", name));
  const [step] = callSteps(tellStory(callsOf([{ response: names }]), evidence));
  const notes = step?.body?.parts[0]?.notes ?? [];
  expect(notes.flatMap(({ quote }) => quote ?? [])).toEqual(["table_100", "table_101"]);
});
