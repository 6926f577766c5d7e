import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Call } from "@/lib/model/call";
import { fromRecord } from "@/lib/readers/native/from-record";
import { readCall } from "@/lib/responses/read-call";
import { aCall, secondsAfterNoon } from "@/test/calls";
import { observe } from "./observe";

function observeCalls(calls: Partial<Call>[], secondsApart = 2) {
  const common = { ask: "Find the orders table", response: { results: [{ name: "orders" }] } };
  return observe(
    calls.map((call, index) =>
      readCall(
        aCall({
          ...common,
          id: `c${index}`,
          timestamp: secondsAfterNoon(index * secondsApart),
          ...call,
        }),
      ),
    ),
  );
}
const kindsIn = (...given: Parameters<typeof observeCalls>) =>
  observeCalls(...given).signals.map(({ kind }) => kind);

const search = (args: object, more = {}) => ({ tool: "search_assets", arguments: args, ...more });
const FAILS = { status: "error", response: "Invalid arguments: bad value" };
const EMPTY = { response: { results: [] } };

describe("the signals of a conversation", () => {
  it.each([
    ["tightening-filters", ["tightening_filters"]],
    ["paging-to-count", ["pagination"]],
    ["search-then-read", []],
  ])("%s", (name, kinds) => {
    const lines = readFileSync(`test/fixtures/cases/${name}.jsonl`, "utf8").trim().split("\n");
    expect(kindsIn(lines.map((line) => fromRecord(JSON.parse(line))))).toEqual(kinds);
  });

  it.each([
    ["the same read twice", [search({ q: "a" }), search({ q: "a" })], ["redundant_call"]],
    [
      "the same read around a write",
      [search({ q: "a" }), { tool: "update_asset" }, search({ q: "a" })],
      [],
    ],
    [
      "the same read with a new answer",
      [search({ q: "a" }), search({ q: "a" }, { response: "changed" })],
      [],
    ],
    ["a second try", [search({ q: "a" }, FAILS), search({ query: "a" })], ["retry"]],
    ["two pages", [search({ q: "a" }), search({ q: "a", page: 2 })], []],
    [
      "widening after nothing",
      [search({ a: 1, b: 2, c: 3 }, EMPTY), search({ a: 1, b: 2 }, EMPTY), search({ a: 1 })],
      [],
    ],
    [
      "an answer from another tool",
      [search({ q: "orders" }, EMPTY), { tool: "get_table", arguments: { name: "orders" } }],
      ["detour"],
    ],
    [
      "a tool that needed another first",
      [
        { tool: "get_table", arguments: { id: "Orders!" }, status: 404, response: "not found" },
        search({ q: "sales" }, { response: { results: [{ id: "tbl_81" }] } }),
        { tool: "get_table", arguments: { id: "tbl_81" } },
      ],
      ["unusual_order"],
    ],
    [
      "a change of plan after a refusal",
      [
        {
          tool: "read_file",
          arguments: { path: "https://a.example/x" },
          status: 403,
          response: "Forbidden",
        },
        { tool: "write_file", arguments: { path: "/tmp/y.csv" }, response: "Wrote /tmp/y.csv" },
        { tool: "read_file", arguments: { path: "/tmp/y.csv" } },
      ],
      [],
    ],
    [
      "asking again",
      [search({ q: "a" }), search({ q: "b" }, { ask: "I still need the orders table, find it" })],
      ["repeated_ask"],
    ],
    [
      "asking for another thing",
      [search({ q: "a" }), search({ q: "b" }, { ask: "Find the refunds table" })],
      [],
    ],
    [
      "a huge answer",
      [search({ q: "a" }, { response: "word ".repeat(21_000) })],
      ["output_too_large"],
    ],
  ])("%s", (_, calls, kinds) => {
    expect(kindsIn(calls)).toEqual(kinds);
  });

  it("takes slow repeats for polling", () => {
    expect(kindsIn(Array(3).fill({ tool: "get_job", arguments: { id: 1 } }), 60)).toEqual([
      "polling",
    ]);
  });

  it("takes the size from the client's notice", () => {
    const response =
      "Error: result (180,000 characters) exceeds maximum allowed tokens. Output has been saved to /tmp/out.txt";
    expect(observeCalls([search({}, { response })]).uses).toMatchObject([
      { wastedCalls: 1, wastedBytes: 180_000 },
    ]);
  });

  it.each([
    "Result (18446744073709551615 tokens) exceeds maximum allowed tokens",
    `Output too large: ${"9".repeat(250)} MB`,
  ])("does not believe the absurd size in %s", (response) => {
    expect(observeCalls([search({}, { response })]).uses).toMatchObject([
      { bytes: response.length, wastedCalls: 1, wastedBytes: response.length },
    ]);
  });

  it("counts an absurd logged size as 2 GB, and an absurd duration as 24 days", () => {
    const call = { response: null, shape: { rowCount: null, bytes: 1e308, errorType: null } };
    const { uses, signals } = observeCalls(
      Array(2).fill(search({}, { ...call, durationMs: 1e308 })),
    );
    const most = 2 ** 31 - 1;
    expect(uses).toMatchObject([{ bytes: 2 * most, wastedBytes: 2 * most, durationMs: 2 * most }]);
    expect(Math.max(...signals.flatMap(({ waste }) => [...waste.values()]))).toBe(most);
  });

  it("counts a duration that is too small to divide as none", () => {
    expect(observeCalls([search({}, { durationMs: 5e-324 })]).uses).toMatchObject([
      { timedCalls: 1, durationMs: 0 },
    ]);
  });

  it("says how soon the agent recovered", () => {
    const { recoveries } = observeCalls([
      search({ q: 1 }, FAILS),
      search({ q: 2 }, FAILS),
      search({ q: "a" }),
    ]);
    expect(recoveries).toMatchObject([
      { cause: "invalid_arguments", callsTaken: 2, millisecondsTaken: 4000 },
    ]);
  });

  it("reads a report as a report, and not as a tool's answer", () => {
    const report = {
      tool: "report_problem",
      arguments: { category: "Missing data", reasoning: "No owner." },
    };
    expect(observeCalls([report])).toMatchObject({
      uses: [],
      reports: [{ category: "missing_data", reasoning: "No owner." }],
    });
  });
});
