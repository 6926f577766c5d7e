import { randomUUID } from "node:crypto";
import * as client2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import * as server2 from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type AuthInfo, instrument, type Options } from "../src";
import { firstMajorServer, secondMajorServer } from "./servers";

export interface TestClient {
  listTools(): Promise<{ tools: { name: string; inputSchema: { properties?: object } }[] }>;
  callTool(call: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
  close(): Promise<void>;
}

export interface Setup {
  name: string;
  /** Whether `identify` is given the token as `auth`. */
  hasAuth: boolean;
  /** Without options, the server is left as it is. */
  connect(serverName: string, options?: Options, token?: string): Promise<TestClient>;
}

type Handler = (request: Request, extra: { authInfo: AuthInfo }) => Promise<Response>;

const CLIENT_INFO = { name: "test-agent", version: "1.0.0" };
export const MODERN = { versionNegotiation: { mode: { pin: "2026-07-28" } } } as const;
const ADDRESS = new URL("http://localhost/mcp");

function first(name: string, options?: Options) {
  return options ? instrument(firstMajorServer(name), { ...options }) : firstMajorServer(name);
}

function second(name: string, options?: Options) {
  return options ? instrument(secondMajorServer(name), { ...options }) : secondMajorServer(name);
}

/** Hands the client's requests straight to the handler, as if auth middleware had passed them. */
function through(handle: Handler, token = "anonymous") {
  const authInfo = { token, clientId: "test", scopes: [] };
  return {
    requestInit: { headers: { "User-Agent": "test-agent/1.0.0" } },
    fetch: (url: string | URL, init?: RequestInit) => handle(new Request(url, init), { authInfo }),
  };
}

export async function firstClient(
  transport: Parameters<Client["connect"]>[0],
): Promise<TestClient> {
  const client = new Client(CLIENT_INFO);
  await client.connect(transport);
  return client;
}

export async function secondClient(transport: client2.Transport, options?: client2.ClientOptions) {
  const client = new client2.Client(CLIENT_INFO, options);
  await client.connect(transport);
  return client;
}

function secondOverHttp(name: string, clientOptions?: client2.ClientOptions): Setup {
  return {
    name,
    hasAuth: true,
    connect(serverName, options, token) {
      const handler = server2.createMcpHandler(() => second(serverName, options));
      const settings = through(handler.fetch, token);
      const transport = new client2.StreamableHTTPClientTransport(ADDRESS, settings);
      return secondClient(transport, clientOptions);
    },
  };
}

function secondOverStream(name: string, clientOptions?: client2.ClientOptions): Setup {
  return {
    name,
    hasAuth: false,
    connect(serverName, options) {
      const [near, far] = server2.InMemoryTransport.createLinkedPair();
      serveStdio(() => second(serverName, options), { transport: far });
      return secondClient(near, clientOptions);
    },
  };
}

export const FIRST_OVER_STREAM: Setup = {
  name: "SDK 1, a stream",
  hasAuth: false,
  async connect(serverName, options) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await first(serverName, options).connect(far);
    return firstClient(near);
  },
};

export const SETUPS: Setup[] = [
  FIRST_OVER_STREAM,
  {
    name: "SDK 1, stateful HTTP",
    hasAuth: true,
    async connect(serverName, options, token) {
      const far = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
      await first(serverName, options).connect(far);
      const settings = through((request, extra) => far.handleRequest(request, extra), token);
      return firstClient(new StreamableHTTPClientTransport(ADDRESS, settings));
    },
  },
  {
    name: "SDK 1, stateless HTTP",
    hasAuth: true,
    connect(serverName, options, token) {
      const handle: Handler = async (request, extra) => {
        const far = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
        await first(serverName, options).connect(far);
        return far.handleRequest(request, extra);
      };
      return firstClient(new StreamableHTTPClientTransport(ADDRESS, through(handle, token)));
    },
  },
  secondOverStream("SDK 2, a stream, a 2025 client"),
  secondOverStream("SDK 2, a stream, 2026-07-28", MODERN),
  secondOverHttp("SDK 2, HTTP, a 2025 client"),
  secondOverHttp("SDK 2, HTTP, 2026-07-28", MODERN),
];
