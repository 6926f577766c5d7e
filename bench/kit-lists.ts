import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { Ajv } from "ajv";
import { instrument } from "@/kits/typescript/src";
import { PARAMETER_NAMES } from "@/kits/typescript/src/agent/parameters";

const ajv = new Ajv({ strict: false, allErrors: true, validateSchema: false, logger: false });

/** A client of an instrumented server that has these tools, and echoes the arguments it gets. */
async function clientOf(name: string, tools: Tool[]): Promise<Client> {
  const server = new Server({ name, version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
    content: [{ type: "text", text: JSON.stringify(params.arguments) }],
    // Spares the echo the tool's output schema.
    isError: true,
  }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "bench", version: "1.0.0" });
  await Promise.all([instrument(server, { deliver() {} }).connect(far), client.connect(near)]);
  return client;
}

function complaints({ inputSchema }: Tool, sent: object): unknown {
  ajv.validate(inputSchema, sent);
  return ajv.errors?.map(({ keyword, params }) => ({ keyword, params }));
}

/** Throws if the added parameters disturb the tool. Returns how many it was given. */
async function tryTool(client: Client, own: Tool, shown: Tool): Promise<number> {
  const has = (tool: Tool, name: string) => name in (tool.inputSchema.properties ?? {});
  const names = PARAMETER_NAMES.filter((name) => has(shown, name) && !has(own, name));
  const sent = Object.fromEntries(names.map((name) => [name, "some words"]));
  assert.deepEqual(complaints(shown, sent), complaints(own, {}), own.name);
  const { content } = await client.callTool({ name: own.name, arguments: sent });
  assert.deepEqual(content, [{ type: "text", text: "{}" }], own.name);
  return names.length;
}

async function tryList(file: string) {
  // A list dumped by Python has nulls for absent fields, which the wire does not.
  const dropNull = (_: string, value: unknown) => value ?? undefined;
  const { tools }: { tools: Tool[] } = JSON.parse(readFileSync(file, "utf8"), dropNull);
  const client = await clientOf(file, tools);
  const shown = (await client.listTools()).tools;
  const given = await Promise.all(
    tools.map((tool, index) => tryTool(client, tool, shown[index] as Tool)),
  );
  return {
    list: path.basename(file),
    tools: tools.length,
    "given all four": given.filter((count) => count === PARAMETER_NAMES.length).length,
    "bytes before": JSON.stringify(tools).length,
    "bytes after": JSON.stringify(shown).length,
  };
}

const files = process.argv.slice(2);
if (files.length === 0) throw new Error("Name files that each hold a tools/list result.");
console.table(await Promise.all(files.map(tryList)));
