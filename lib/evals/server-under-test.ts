import {
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { ToolDefinition } from "@/lib/model/catalogue";
import type { PlannedCall, ServerSnapshot } from "@/lib/model/evals";
import type { Reading } from "@/lib/model/reading";
import { fromRecord } from "@/lib/readers/native/from-record";
import { readCall } from "@/lib/responses/read-call";
import { messageOf, UserError } from "@/lib/util/errors";
import { type JsonObject, parseJson } from "@/lib/util/json";

export type ServerAddress =
  | { command: string[]; cwd?: string; env: Record<string, string> }
  | { url: URL; headers: Record<string, string> };

export interface ServerUnderTest {
  snapshot: ServerSnapshot;
  /** A protocol error, a timeout or a crash reads as an error, as it would for an agent. */
  call(planned: PlannedCall): Promise<Reading>;
  close(): Promise<void>;
}

const CALL_TIMEOUT_MS = 60_000;

export function transportTo(address: ServerAddress): Transport {
  if ("url" in address) {
    return new StreamableHTTPClientTransport(address.url, {
      requestInit: { headers: address.headers },
    });
  }
  const [command = "", ...args] = address.command;
  return new StdioClientTransport({ ...address, command, args });
}

async function listTools(client: Client, cursor?: string): Promise<ToolDefinition[]> {
  const { tools, nextCursor } = await client.listTools({ cursor });
  const rest = nextCursor ? await listTools(client, nextCursor) : [];
  return [...(tools as ToolDefinition[]), ...rest];
}

/** Reads the outcome as the rules read a recorded call's. */
function readOutcome(planned: PlannedCall, outcome: JsonObject): Reading {
  const call = fromRecord({ ...planned, ...outcome });
  return readCall({ ...call, id: "eval", timestamp: new Date() }).reading;
}

export async function connectTo(transport: Transport): Promise<ServerUnderTest> {
  const client = new Client({ name: "valueloop-eval", version: "1.0.0" });
  let tools: ToolDefinition[];
  try {
    await client.connect(transport);
    tools = await listTools(client);
  } catch (error) {
    await client.close();
    throw new UserError("unavailable", `The MCP server did not answer: ${messageOf(error)}`);
  }

  const { name = "unnamed", version = "unknown" } = client.getServerVersion() ?? {};
  return {
    snapshot: { name, version, tools },
    async call(planned) {
      const request = { name: planned.tool, arguments: planned.arguments };
      try {
        const result = await client.callTool(request, { timeout: CALL_TIMEOUT_MS });
        return readOutcome(planned, { response: parseJson(JSON.stringify(result)) });
      } catch (error) {
        return readOutcome(planned, { error: messageOf(error) });
      }
    },
    close: () => client.close(),
  };
}
