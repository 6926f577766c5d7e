import { describe, expect, it } from "vitest";
import { type Json, stringifyJson } from "@/lib/util/json";
import { aCall } from "@/test/calls";
import { readCall } from "./read-call";

const read = (response: Json) =>
  readCall(aCall({ tool: "get_order", arguments: { id: "A-1" }, response, status: 200 })).reading;
const block = (text: string) => ({ type: "text", text });
const python = (text: string) => `'${text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n")}'`;

const WRAPPINGS: Record<string, (text: string) => Json> = {
  "nothing at all": (text) => text,
  "a result": (text) => ({ content: [block(text)], isError: false }),
  "an annotated block": (text) => [
    { ...block(text), annotations: { audience: ["user"] }, _meta: null },
  ],
  "FastMCP's holder": (text) => ({ result: text }),
  "both halves of a result": (text) => ({
    content: [block(text)],
    structuredContent: { result: text },
  }),
  "structured content alone": (text) => ({ content: [], structuredContent: { result: text } }),
  "a holder in a block": (text) => [block(stringifyJson({ result: text }))],
  "a result as text": (text) => stringifyJson({ content: [block(text)] }),
  "JSON-RPC": (text) => ({ jsonrpc: "2.0", id: 1, result: { content: [block(text)] } }),
  "an embedded resource": (text) => [{ type: "resource", resource: { uri: "o://1", text } }],
  "Python's repr of blocks": (text) =>
    `[TextContent(type='text', text=${python(text)}, annotations=None)]`,
  "Pydantic's print of a result": (text) =>
    `meta=None content=[TextContent(type='text', text=${python(text)})] isError=False`,
};

describe.each(Object.entries(WRAPPINGS))("inside %s", (_, wrap) => {
  it.each([
    ["data", null, '{"id": "A-1", "status": "shipped", "total": 12}'],
    ["data", null, "{'id': 'A-1', 'status': 'shipped', 'paid': True}"],
    ["data", null, "Order: A-1\nStatus: shipped\nCarrier: DHL"],
    ["nothing", null, "[]"],
    ["nothing", null, "No matches found"],
    ["nothing", null, "undefined"],
    ["nothing", null, "[object Object]"],
    ["nothing", "not_found", "Order A-1 does not exist."],
    ["nothing", null, '<html><head><title>Shop</title></head><body><div id="app"></div></html>'],
    ["error", "unavailable", "Error: database is locked"],
    ["error", "timeout", "{'success': False, 'error': 'Timed out after 30s'}"],
    ["error", "rate_limit", "You have used all 500 requests for this month."],
    ["error", "access_denied", "Please sign in at https://shop.example/login to continue."],
    ["error", "other", "Fehler beim Abrufen der Bestellung"],
    ["cancelled", null, "The user declined this request."],
    ["unclear", null, "Zu A-1 liegt derzeit nichts vor"],
  ])("it is %s (%s): %s", (gave, cause, text) => {
    expect(read(wrap(text))).toMatchObject({ gave, cause, isReported: false });
  });
});

it.each<[Json]>([
  [{ content: [block("Order A-1 not found")], isError: true }],
  [{ content: [block("All is well")], is_error: true }],
  [{ Content: [block("Kaputt")], IsError: true }],
  [{ jsonrpc: "2.0", id: 1, error: { code: -32000, message: "Kaputt" } }],
  ["CallToolResult(content=[TextContent(type='text', text='Kaputt')], isError=True)"],
  [stringifyJson({ result: { content: [], isError: true } })],
])("a flag in any envelope is a reported error: %j", (response) => {
  expect(read(response)).toMatchObject({ gave: "error", isReported: true });
});

it("finds an error that is only in the structured content", () => {
  const response = { content: [block("Done.")], structuredContent: { error: "Bad gateway" } };
  expect(read(response)).toMatchObject({ gave: "error", cause: "unavailable" });
});
