import { describe, expect, it } from "vitest";
import type { Call } from "@/lib/model/call";
import type { FailureCause } from "@/lib/model/reading";
import { type Json, stringifyJson } from "@/lib/util/json";
import { aCall } from "@/test/calls";
import { readCall } from "./read-call";

const read = (response: Json, status = 200) =>
  readCall(aCall({ tool: "get_table", arguments: { table: "orders" }, response, status })).reading;
const blocks = (text: string) => ({ content: [{ type: "text", text }] });
const rows = <Item>(items: Item[]) => items.map((item): [Item] => [item]);

describe("envelopes", () => {
  const data = { name: "orders", rows: 90 };
  const text = stringifyJson(data);

  it.each(
    rows<Json>([
      data,
      text,
      blocks(text),
      blocks(text).content,
      stringifyJson(blocks(text)),
      blocks(`Here it is:\n\`\`\`json\n${text}\n\`\`\``),
      { ...blocks("One table."), structuredContent: data },
      { jsonrpc: "2.0", id: 1, result: blocks(text) },
    ]),
  )("finds the data in %j", (response) => {
    expect(read(response)).toMatchObject({ gave: "data", data });
  });

  it("names an image, and drops its bytes", () => {
    const image = { type: "image", mimeType: "image/png", data: "AAAA" };
    expect(read({ content: [image] }).text).toBe("[image image/png]");
  });
});

it.each(
  rows<Json>([
    [],
    {},
    "",
    "[]",
    { content: [] },
    { total_count: 0, incomplete_results: false, items: [] },
    { startAt: 0, maxResults: 50, total: 0, issues: [] },
    { totalSize: 0, done: true, records: [] },
    { took: 3, hits: { total: { value: 0, relation: "eq" }, hits: [] } },
    { data: { search: { edges: [], pageInfo: { hasNextPage: false } } } },
    { object: "list", data: [], has_more: false, url: "/v1/customers" },
    { columns: ["id", "name"], rows: [] },
    { table: "orders", results: [] },
    { results: [], suggestions: ["orders_v2"] },
    { name: "orders", found: false },
    { name: "orders", status: "not_found" },
    "No results found for 'orders'.",
    "No issues match your query",
    "Found 0 files",
    "I couldn't find a table named orders.",
    "Results for orders:\n(none)",
    "Query: orders\nResults: 0",
    " id | name\n----+------\n(0 rows)",
    "未找到 orders",
    { expand: "schema,names", startAt: 0, total: 0, issues: [] },
    { query: "orders", results: [], images: [], response_time: 1.2 },
    { object: "list", results: [], has_more: false, type: "page_or_database" },
    "Cancelled 0 order(s).",
    "Total: 0 files, 0 directories\nCombined size: 0 B",
  ]),
)("reads %j as nothing", (response) => {
  expect(read(response).gave).toBe("nothing");
});

it.each(
  rows<Json>([
    0,
    false,
    { balance: 0 },
    { name: "orders", description: "" },
    { id: 7, title: "Error: page not found", state: "open" },
    { id: "job-7", status: "failed", error: "Out of memory" },
    { error: null, data: { name: "orders" } },
    { errors: [], items: [1] },
    {
      results: [
        { success: true, text: "One" },
        { success: false, error: "Unreadable" },
      ],
    },
    [{ level: "error", message: "Connection refused" }],
    { id: "A-1", state: "packed", items: [] },
    { city: "Oslo", degrees: 4, alerts: [] },
    "✅ api: up\n✅ cdn: up\n❌ smtp: connection refused",
    "Error rate: 0.2%",
    "Total: 0 files, 2 directories\nCombined size: 0 B",
    "Balance: 0",
    "Title: Fix the not found page\nState: open",
    "#12 Avatar not found after upload (open)\n#13 Slow search (open)",
  ]),
)("reads %j as data", (response) => {
  expect(read(response).gave).toBe("data");
});

it.each<[FailureCause, Json]>([
  ["timeout", "Error: request timed out"],
  ["timeout", { error: { type: "TimeoutError" } }],
  ["timeout", "The query timed out after 30 seconds."],
  ["rate_limit", { ok: false, error: "ratelimited" }],
  ["rate_limit", "API rate limit exceeded for this key"],
  ["unavailable", "Sorry, the search service is temporarily unavailable."],
  ["unavailable", { errors: [{ message: "Internal server error" }], data: null }],
  ["unavailable", "<html><head><title>502 Bad Gateway</title></head></html>"],
  ["unavailable", { results: [], error: "index unavailable" }],
  ["unavailable", { results: [{ source: "a.pdf", success: false, error: "Connection reset" }] }],
  ["unavailable", { status: "error", message: "Database is down", data: { attempts: 3 } }],
  ["unavailable", "# Search Failed\n\nError searching for 'orders': connection refused"],
  ["unavailable", "Search is currently unavailable, please try again later."],
  ["unavailable", "ERROR connection to the database lost"],
  ["unavailable", { error: { code: 503, message: "Backend unavailable" }, server: "eu-1" }],
  ["rate_limit", "You have exceeded your rate limit."],
  ["timeout", "The server did not respond in time."],
  ["invalid_arguments", "Error: timeout must be a positive integer"],
  ["crash", "Traceback (most recent call last):\n  File \"x.py\"\nKeyError: 'id'"],
  ["invalid_arguments", { jsonrpc: "2.0", error: { code: -32602, message: "Invalid params" } }],
  ["invalid_arguments", { "a.txt": { result: "error", reason: "end must be after start" } }],
  ["unknown_tool", "Unknown tool: get_orders"],
  ["access_denied", { message: "Bad credentials", status: "401" }],
  ["refused", "Error: a shipped order cannot be changed"],
  ["not_found", "no such column: amount"],
  ["not_found", "Error: Ref 'develop' did not resolve to an object"],
  ["unavailable", { type: "about:blank", title: "Bad Gateway", status: 502, instance: "/orders" }],
  ["other", "❌ Error: the order is on hold"],
])("finds %s under a 200: %j", (cause, response) => {
  expect(read(response)).toMatchObject({ gave: "error", cause });
});

it.each(
  rows<Json>([
    { id: "orders", status: "timed_out", branch: "main" },
    { error: "Connection refused", id: "orders", host: "db1", port: 5432, attempts: 3 },
    "Table orders is late, because the warehouse service is down.",
    "Sync done, 40 sent, 0 timed out",
    "You have used 40 of your 100 credits.",
  ]),
)("cannot tell whether %j is an error or the answer", (response) => {
  expect(read(response).gave).toBe("unclear");
});

it("trusts the words under a 500, and the code under a 503", () => {
  expect(read("User not found", 500)).toMatchObject({ gave: "error", cause: "not_found" });
  expect(read("No healthy upstream found", 503)).toMatchObject({
    gave: "error",
    cause: "unavailable",
  });
});

it.each([
  "Error: result (83,598 characters) exceeds maximum allowed tokens.",
  "Output too large (53 KB). Full output saved to a file.",
])("knows that the output was lost: %s", (notice) => {
  expect(read(notice).gave).toBe("withheld");
});

it("finds where an output was cut", () => {
  expect(read("One, two [output truncated]").cutMark).toBe("[output truncated]");
  expect(read("The table is truncated every night.").cutMark).toBeNull();
});

it.each<[Partial<Call>]>([
  [{ status: "cancelled" }],
  [{ status: "error", error: "Cancelled by the user" }],
  [{ status: "error", error: { code: -32800, message: "Stopped" } }],
  [{ response: { jsonrpc: "2.0", error: { code: -32042, message: "Open this page first" } } }],
  [{ response: { resultType: "input_required", inputRequests: {} } }],
])("blames nobody for %j", (fields) => {
  expect(readCall(aCall(fields)).reading).toMatchObject({ gave: "cancelled", cause: null });
});

it("takes neither a cancelled order nor a client's timeout for a cancellation", () => {
  expect(read({ id: "A-1", status: "cancelled", total: 9 }).gave).toBe("data");
  expect(read("MCP error -32001: Request timed out")).toMatchObject({ cause: "timeout" });
});

it.each([
  ["get_issue", "Error: export fails on Safari\nState: open\nAssignee: Li", "data"],
  ["get_logs", "Error: connection refused\n  at connect (db.js:4)", "unclear"],
  ["read_file", "Error handling\n\nEvery handler returns a result.\nNone throws.", "data"],
  ["get_comment", "Error: my export stops at page 3, has anyone seen this?", "unclear"],
  ["get_message", "Error: 503 from the gateway (posted by alertbot)", "unclear"],
  ["get_logs", "Error executing tool get_logs: connection refused", "error"],
  ["get_logs", 'Traceback (most recent call last):\n  File "s.py", in get_logs\nKeyError', "error"],
  ["get_comment", "Error: connection refused", "error"],
])("tells %s's own error from one that it passes on: %j", (tool, response, gave) => {
  expect(readCall(aCall({ tool, response })).reading.gave).toBe(gave);
});

it("does not take the content of a JSON file for the tool's own error", () => {
  const gave = (error: string) =>
    readCall(aCall({ tool: "read_file", arguments: { path: "a.json" }, response: { error } }))
      .reading.gave;
  expect(gave("Too many requests")).toBe("unclear");
  expect(gave("Could not open a.json")).toBe("error");
});

it("does not take the explanation of an error for one", () => {
  const response = "HTTP 504 means that the gateway timed out.";
  const call = aCall({ tool: "explain", arguments: { text: "HTTP 504" }, response });
  expect(readCall(call).reading.gave).toBe("unclear");
});

it("does not take a code or a link beside a notice for content", () => {
  expect(read({ results: [], status: "DEGRADED" }).gave).toBe("unclear");
  expect(read({ notice: "Quota exceeded", upgrade: "https://a.example" }).gave).toBe("error");
});

describe("a stock reply", () => {
  const replyTo = (id: string, response: Json, more: Partial<Call> = {}) =>
    aCall({ server: "shop", tool: "get_order", arguments: { id }, response, ...more });
  const keyOf = (call: Call) => readCall(call).reading.replyKey;
  const call = replyTo("alpha", "Zu alpha liegt nichts vor (Vorgang 81)");

  it("keeps the key under which its meaning is stored", () => {
    expect(keyOf(call)).toBe("6a4f8e1cf1af0ccc1de2655ead2c00f7");
  });

  it("is the same whatever the ids, numbers and envelope", () => {
    expect(keyOf(replyTo("b c", blocks("Zu b c liegt nichts vor (Vorgang 7)")))).toBe(keyOf(call));
  });

  it("is another for another tool, or for a count of nought", () => {
    expect(keyOf({ ...call, tool: "get_invoice" })).not.toBe(keyOf(call));
    expect(keyOf(replyTo("a", "0 Treffer"))).not.toBe(keyOf(replyTo("a", "3 Treffer")));
  });

  it("means what a member says, unless the call reports an error", () => {
    const meanings = new Map([[keyOf(call), "nothing" as const]]);
    expect(readCall(call, meanings).reading.gave).toBe("nothing");
    expect(readCall({ ...call, status: 500 }, meanings).reading.gave).toBe("error");
  });
});
