import { McpServer as FirstMajor } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as SecondMajor } from "@modelcontextprotocol/server";
import { z } from "zod";
import { z as z3 } from "zod/v3";

const TABLES = ["orders", "customers"];

const SEARCH = {
  description: "Finds tables by name.",
  inputSchema: z.strictObject({ query: z.string() }),
  outputSchema: z.strictObject({ results: z.array(z.object({ name: z.string() })) }),
};
/** It has a parameter with one of the kit's names. */
const APPROVE = { inputSchema: z.strictObject({ rationale: z.string() }) };

const asText = (text: string) => ({ content: [{ type: "text" as const, text }] });

function search({ query }: { query: string }) {
  const found = { results: TABLES.filter((name) => name === query).map((name) => ({ name })) };
  return { ...asText(JSON.stringify(found)), structuredContent: found };
}

const approve = ({ rationale }: { rationale: string }) => asText(`Approved: ${rationale}`);
const refuse = () => ({ ...asText("Permission denied"), isError: true });

function crash(): never {
  throw new Error("The index is unavailable");
}

export function firstMajorServer(name: string): FirstMajor {
  const server = new FirstMajor({ name, version: "1.4.0" });
  const approveInZod3 = { inputSchema: z3.object({ rationale: z3.string() }).strict() };
  server.registerTool("search", SEARCH, search);
  server.registerTool("approve", approveInZod3, approve);
  server.registerTool("refuse", {}, refuse);
  server.registerTool("crash", {}, crash);
  return server;
}

export function secondMajorServer(name: string): SecondMajor {
  const server = new SecondMajor({ name, version: "1.4.0" });
  server.registerTool("search", SEARCH, search);
  server.registerTool("approve", APPROVE, approve);
  server.registerTool("refuse", {}, refuse);
  server.registerTool("crash", {}, crash);
  return server;
}
