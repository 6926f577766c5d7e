import { randomUUID } from "node:crypto";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod/v3";
import { instrument, type Options } from "../src";
import { collector } from "./collector";
import { MODERN, secondClient } from "./setups";

const STRICT = z.object({ query: z.string() }).strict();
const AS_JSON = {
  type: "object",
  properties: { query: { type: "string" } },
  required: ["query"],
  additionalProperties: false,
};

/** SDK 2 validates with zod 3, but can list the tool only if it is also given the JSON Schema. */
const LISTABLE = {
  "~standard": {
    ...STRICT["~standard"],
    jsonSchema: { input: () => AS_JSON, output: () => AS_JSON },
  },
};

const ADDED = { outcome_id: "find-orders-7k2p", user_query: "Is there an orders table?" };
const messageOf = (error: Error) => error.message;

describe.each([
  ["a 2025 client", undefined],
  ["2026-07-28", MODERN],
])("zod 3 on SDK 2, with %s", (_, clientOptions) => {
  async function connect(schema: typeof STRICT | typeof LISTABLE, options?: Options) {
    function createServer() {
      const server = new McpServer({ name: randomUUID(), version: "1.0.0" });
      // The SDK's types refuse bare zod 3, which a server in JavaScript can pass all the same.
      server.registerTool("search", { inputSchema: schema as typeof LISTABLE }, ({ query }) => ({
        content: [{ type: "text", text: `Found ${query}` }],
      }));
      return options ? instrument(server, options) : server;
    }
    const [near, far] = InMemoryTransport.createLinkedPair();
    serveStdio(createServer, { transport: far });
    const client = await secondClient(near, clientOptions);
    onTestFinished(() => client.close());
    return client;
  }

  test("a strict tool offers the kit's parameters, and never sees them", async () => {
    const { deliver, calls } = collector();
    const client = await connect(LISTABLE, { deliver });
    const { tools } = await client.listTools();
    expect(tools[0]?.inputSchema.properties).toHaveProperty("user_query");

    const search = (given: object) =>
      client.callTool({ name: "search", arguments: { ...given, ...ADDED } });
    expect(await search({ query: "orders" })).toMatchObject({
      content: [{ text: "Found orders" }],
    });
    expect(await search({ query: "orders", limit: 5 })).toMatchObject({ isError: true });
    expect(await calls()).toMatchObject([
      { ...ADDED, status: "ok" },
      { ...ADDED, status: "error" },
    ]);
  });

  test("a tool that the SDK cannot list answers as it would without the kit", async () => {
    const { deliver, calls } = collector();
    const client = await connect(STRICT, { deliver });
    const bare = await connect(STRICT);

    const refusal = await bare.listTools().catch(messageOf);
    expect(refusal).toContain("zod 3");
    expect(await client.listTools().catch(messageOf)).toBe(refusal);

    const query = "orders";
    const result = await client.callTool({ name: "search", arguments: { query, ...ADDED } });
    const { content } = await bare.callTool({ name: "search", arguments: { query } });
    expect(result.content).toEqual(content);
    expect(await calls()).toMatchObject([{ ...ADDED, arguments: { query }, status: "ok" }]);
  });
});
