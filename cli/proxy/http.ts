import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Options } from "@/kits/typescript/src";
import { textOf } from "@/kits/typescript/src/json";
import { Recent } from "@/kits/typescript/src/recent";
import { ServerMemory } from "@/kits/typescript/src/wire/server-memory";
import { Tap } from "@/kits/typescript/src/wire/tap";
import { ERROR_STATUS, messageOf, UserError } from "@/lib/util/errors";
import { Exchange } from "./exchange";

export interface HttpProxy {
  port: number;
  /** Gives calls that are under way a moment to finish. */
  close(): Promise<void>;
}

const MAX_SESSIONS = 10_000;
const DRAIN_MS = 5000;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1|\[::1\])(:\d+)?$/i;
const SERVER_ERROR = -32000;

const pathOf = (url = ""): string => url.replace(/\?.*/, "").replace(/\/$/, "");

/** Serves the upstream's whole origin, and taps what passes through its MCP endpoint. */
export async function proxyHttp(
  upstream: URL,
  { host, port }: { host: string; port: number },
  options: Options,
): Promise<HttpProxy> {
  const memory = new ServerMemory();
  const sessions = new Recent<string, Tap>(MAX_SESSIONS);

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // We replace the Host header, and with it the server's own defence against DNS rebinding.
    if (LOOPBACK.test(host) && !LOOPBACK.test(request.headers.host ?? "")) {
      throw new UserError("forbidden", "This proxy answers only as localhost. See --host.");
    }
    const exchange = new Exchange(upstream, request, response);
    if (pathOf(request.url) !== pathOf(upstream.pathname)) return exchange.passUntouched();

    let sessionId = textOf(request.headers["mcp-session-id"]);
    const tap = sessions.get(sessionId ?? "") ?? new Tap(memory, options);
    try {
      await exchange.passThrough(tap, ({ headers, statusCode = 0 }) => {
        sessionId ??= textOf(headers["mcp-session-id"]);
        if (sessionId === undefined) return;
        const isAccepted = statusCode < 300;
        if (statusCode === 404 || (isAccepted && request.method === "DELETE")) {
          sessions.delete(sessionId);
        } else if (isAccepted) {
          sessions.set(sessionId, tap);
        }
      });
    } finally {
      // In a session, the reply may yet come on a resumed stream.
      if (!sessions.has(sessionId ?? "")) tap.close({ isCancelled: exchange.hasClientGivenUp });
    }
  }

  const underWay = new Set<Promise<void>>();
  const server = createServer((request, response) => {
    const handling = handle(request, response).catch((error) => refuse(response, error));
    // A GET stream never ends, so it is not waited for.
    if (request.method === "POST") underWay.add(handling);
    void handling.then(() => underWay.delete(handling));
  });
  await once(server.listen(port, host), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      await Promise.race([Promise.all(underWay), once(AbortSignal.timeout(DRAIN_MS), "abort")]);
      server.closeAllConnections();
      for (const tap of sessions.values()) tap.close();
    },
  };
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const status = error instanceof UserError ? ERROR_STATUS[error.code] : 500;
  const body = {
    jsonrpc: "2.0",
    id: null,
    error: { code: SERVER_ERROR, message: messageOf(error) },
  };
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}
