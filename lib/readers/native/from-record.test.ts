import { describe, expect, test } from "vitest";
import type { JsonObject } from "@/lib/util/json";
import { fromRecord } from "./from-record";
import { toRecord } from "./to-record";

const read = (fields: JsonObject) => fromRecord({ tool: "search", ...fields });

describe("the ask", () => {
  test.each<[string, JsonObject]>([
    ["user_query", { user_query: "Find orders" }],
    ["the arguments", { arguments: { user_query: "Find orders" } }],
    ["arguments given as text", { arguments: '{"user_query": "Find orders"}' }],
    ["question", { question: "Find orders" }],
    [
      "the last message of the user",
      {
        input: [
          { role: "user", content: "Hello" },
          { role: "user", content: [{ type: "text", text: "Find orders" }] },
          { role: "assistant", content: "Searching" },
        ],
      },
    ],
  ])("comes from %s", (_source, fields) => {
    expect(read(fields).ask).toBe("Find orders");
  });

  test("is never the rationale, the query intent or a redaction mark", () => {
    const call = read({ rationale: "by name", query_intent: "orders", user_query: "[REDACTED]" });
    expect(call).toMatchObject({ ask: null, rationale: "by name", queryIntent: "orders" });
  });
});

test("added parameters leave the arguments, unless the tool has its own of that name", () => {
  const call = read({ rationale: "ours", arguments: { outcome_id: "g1", rationale: "its own" } });
  expect(call).toMatchObject({ outcomeId: "g1", rationale: "ours" });
  expect(call.arguments).toEqual({ rationale: "its own" });
});

test("unknown fields join the metadata", () => {
  expect(read({ region: "eu", metadata: { plan: "pro" } }).metadata).toEqual({
    region: "eu",
    plan: "pro",
  });
});

test.each([null, false, "", {}])("an error of %j is no error", (error) => {
  expect(read({ error }).error).toBeNull();
});

test("a row count of zero is a shape", () => {
  expect(read({ row_count: 0 }).shape).toEqual({ rowCount: 0, bytes: null, errorType: null });
});

test("a 64-bit id keeps every digit, and a name is made storable", () => {
  expect(read({ id: 107505301260286111n, customer: "a\0b\ud83d" })).toMatchObject({
    id: "107505301260286111",
    customer: "a\uFFFDb\uFFFD",
  });
});

test.each([
  "2026-11-03T09:14:03Z",
  "2026-11-03 09:14:03",
  "2026-11-03T14:44:03+05:30",
  "2026-11-03T04:14:03-0500",
  1793697243,
  1793697243000,
  1793697243000000000n,
])("%s is one instant", (timestamp) => {
  expect(read({ timestamp }).timestamp).toEqual(new Date("2026-11-03T09:14:03Z"));
});

test.each<[JsonObject, string]>([
  [{ tool: " " }, '"tool" is blank'],
  [{ status: "fine" }, '"status" must be an HTTP code'],
  [{ duration_ms: -1 }, '"duration_ms" must be a number'],
  [{ duration_ms: 1e308 }, '"duration_ms" must be a number from 0 to 1e+15'],
  [{ row_count: 10n ** 30n }, '"row_count" must be a number'],
  [{ response_bytes: "1e16" }, '"response_bytes" must be a number'],
  [{ timestamp: 12 }, '"timestamp" must be'],
  [{ customer: "x".repeat(501) }, '"customer" must be text of at most 500'],
])("refuses a bad field by name (%#)", (fields, message) => {
  expect(() => read(fields)).toThrow(message);
});

test("a duration too small to divide is 0", () => {
  expect(read({ duration_ms: 5e-324 }).durationMs).toBe(0);
  expect(read({ duration_ms: 1e-6 }).durationMs).toBe(1e-6);
});

test("a call that is written out reads back the same", () => {
  const call = read({
    id: "c1",
    timestamp: "2026-11-03T09:14:03.120Z",
    customer: "acme",
    arguments: { query: "orders", user_query: "Find orders", outcome_id: "g1" },
    response: { id: 107505301260286111n },
    row_count: 1,
    status: 200,
    region: "eu",
  });
  expect(fromRecord(toRecord(call))).toEqual(call);
});
