import { describe, expect, it } from "vitest";
import { type Json, stringifyJson } from "@/lib/model/json";
import type { FailureCause } from "@/lib/model/reading";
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
    "Error rate: 0.2%",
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
  ["other", "❌ Error: the order is on hold"],
])("finds %s under a 200: %j", (cause, response) => {
  expect(read(response)).toMatchObject({ gave: "error", cause });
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
