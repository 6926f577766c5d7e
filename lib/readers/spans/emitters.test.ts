import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { snakeCase } from "@/lib/readers/native/field-names";
import { readCalls } from "@/lib/readers/read-calls";
import { gather, jsonLines } from "@/test/reading";
import { aSpan, otlpRequest } from "@/test/spans";
import { callOf, lineagesOf } from "./lineage";
import { encodeMessage } from "./otlp-protobuf";

async function callsIn(content: unknown, settings?) {
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  const { entries, rejections } = await gather(readCalls([bytes], settings));
  expect(rejections).toEqual([]);
  return lineagesOf(entries.map(({ span }) => span)).map(callOf);
}

const sent = { query: "orders" };
const got = { rows: [1] };
const whole = { tool: "search", arguments: sent, response: got, status: "ok", durationMs: 200 };
const blocks = (...texts: string[]) => ({ content: texts.map((text) => ({ type: "text", text })) });

describe("each emitter's span gives its call", () => {
  it.each([
    [
      "the conventions",
      "tools/call search",
      {
        "mcp.method.name": "tools/call",
        "gen_ai.tool.call.arguments": sent,
        "gen_ai.tool.call.result": got,
      },
      whole,
    ],
    [
      "an error type",
      "tools/call search",
      { "error.type": "tool_error" },
      { status: "error", error: "tool_error" },
    ],
    [
      "Sentry",
      "tools/call search",
      {
        "mcp.tool.name": "search",
        "mcp.request.argument.query": '"orders"',
        "mcp.tool.result.10.content": "b",
        "mcp.tool.result.2.content": "a",
        "mcp.tool.result.is_error": true,
        "mcp.client.name": "cursor",
      },
      { arguments: sent, response: blocks("a", "b"), status: "error", client: "cursor" },
    ],
    [
      "Shinzo",
      "tools/call search",
      { "mcp.tool.name": "search", "mcp.request.argument.zip": "12" },
      { arguments: { zip: "12" }, response: null },
    ],
    [
      "OpenInference",
      "x",
      {
        "openinference.span.kind": "TOOL",
        "tool.name": "search",
        "input.value": sent,
        "output.value": got,
        "user.id": "u",
      },
      { ...whole, user: "u" },
    ],
    [
      "OpenInference with a schema",
      "search",
      { "openinference.span.kind": "TOOL", "tool.parameters": { properties: sent } },
      { arguments: null },
    ],
    [
      "Traceloop JS",
      "search.tool",
      {
        "traceloop.span.kind": "tool",
        "traceloop.entity.input": { tool_name: "search", arguments: sent },
        "traceloop.entity.output": { result: got, is_error: false },
      },
      whole,
    ],
    [
      "Traceloop Python",
      "search.tool",
      {
        "traceloop.span.kind": "tool",
        "traceloop.entity.name": "search",
        "traceloop.entity.output": [{ type: "text", content: "a" }],
      },
      { tool: "search", response: blocks("a") },
    ],
    [
      "FastMCP",
      "tools/call search",
      { "fastmcp.server.name": "catalog", "enduser.id": "oauth-client" },
      { tool: "search", server: "catalog", user: null },
    ],
    [
      "MCPcat",
      "mcp:tools/call",
      { "mcp.resource_name": "search", "mcp.user_intent": "To find it", "mcp.actor_id": "u" },
      { tool: "search", ask: null, rationale: "To find it", user: "u" },
    ],
    [
      "the AI SDK",
      "ai.toolCall",
      { "ai.toolCall.name": "search", "ai.toolCall.args": sent, "ai.toolCall.result": got },
      whole,
    ],
    [
      "Langfuse",
      "mcp__catalog__search",
      {
        "langfuse.observation.type": "tool",
        "langfuse.observation.input": sent,
        "langfuse.observation.output": got,
      },
      { ...whole, server: "catalog" },
    ],
    [
      "Logfire",
      "MCP server handle request: tools/call",
      {
        request: { method: "tools/call", params: { name: "search", arguments: sent } },
        response: got,
      },
      whole,
    ],
  ])("%s", async (_, name, attributes, expected) => {
    const request = otlpRequest([
      aSpan(1, null, name, attributes),
      aSpan(2, null, "tools/list", { "mcp.method.name": "tools/list" }),
    ]);
    expect(await callsIn(request)).toMatchObject([expected]);
  });
});

it.each([
  { "ai.prompt": { prompt: "Find orders" } },
  { "input.value": "Find orders" },
  {
    "gen_ai.input.messages": [{ role: "user", parts: [{ type: "text", content: "Find orders" }] }],
  },
])("the ask and a mapped customer come from a parent with %j", async (input) => {
  const spans = [
    aSpan(3, 2, "tools/call search", {}),
    aSpan(2, 1, "POST", {}),
    aSpan(1, null, "agent", { ...input, "app.org": "acme" }),
  ];
  const settings = { mapping: { customer: "app.org" }, dateOrder: null };
  expect(await callsIn(otlpRequest(spans), settings)).toMatchObject([
    { ask: "Find orders", customer: "acme" },
  ]);
});

it("a retry beneath one agent span is two calls, and so is another tool beneath a tool", async () => {
  const agent = aSpan(1, null, "execute_tool search", { "gen_ai.operation.name": "execute_tool" });
  const spans = [
    agent,
    aSpan(2, 1, "tools/call search", {}),
    aSpan(3, 1, "tools/call search", {}),
    aSpan(4, 3, "tools/call fetch", {}),
  ];
  expect((await callsIn(otlpRequest(spans))).map(({ tool }) => tool)).toEqual([
    "search",
    "search",
    "fetch",
  ]);
});

it("reads a Collector's file of protobuf", async () => {
  const ids = { traceId: Buffer.alloc(16, 1), spanId: Buffer.alloc(8, 2) };
  const request = encodeMessage(
    "Request",
    otlpRequest([aSpan(1, null, "tools/call search", {}, ids)]),
  );
  const length = Buffer.alloc(4);
  length.writeUInt32BE(request.length);
  expect(await callsIn(Buffer.concat([length, request]))).toMatchObject([
    { id: `${"01".repeat(16)}-${"02".repeat(8)}`, durationMs: 200 },
  ]);
});

describe("Langfuse's exports", () => {
  const root = {
    id: "a",
    traceId: "t",
    type: "SPAN",
    name: "chat",
    input: '{"prompt":"Find orders"}',
    userId: "u",
  };
  const tool = {
    id: "b",
    traceId: "t",
    parentObservationId: "a",
    type: "TOOL",
    name: "search",
    input: sent,
    output: got,
    startTime: "2026-11-03T09:00:00.000Z",
    endTime: "2026-11-03T09:00:00.200Z",
  };
  const inSnakeCase = (row) =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [snakeCase(name), value]));
  const quotedDates = { ...tool, startTime: `"${tool.startTime}"`, endTime: `"${tool.endTime}"` };

  it.each([
    ["JSON", [tool, root]],
    ["blob storage", jsonLines([root, tool].map(inSnakeCase))],
    [
      "CSV",
      stringify([quotedDates, root], {
        header: true,
        quoted: true,
        columns: Object.keys({ ...root, ...tool }),
      }),
    ],
    [
      "one trace",
      { trace: { id: "t", input: JSON.stringify(root.input), userId: "u" }, observations: [tool] },
    ],
  ])("%s", async (_, content) => {
    expect(await callsIn(content)).toMatchObject([{ ...whole, ask: "Find orders", user: "u" }]);
  });
});

it("a span whose end is absurd is a call with no duration", async () => {
  const span = aSpan(1, null, "tools/call search", {}, { endTimeUnixNano: "9".repeat(300) });
  expect(await callsIn(otlpRequest([span]))).toMatchObject([{ tool: "search", durationMs: null }]);
});
