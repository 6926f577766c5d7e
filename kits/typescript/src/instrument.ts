import type { Options } from "./options";
import { serverInfoOf } from "./wire/protocol";
import { memoryOf } from "./wire/server-memory";
import { Tap } from "./wire/tap";
import { type Transport, tapTransport } from "./wire/transport";

/** An `McpServer` or a low-level `Server`, of either major of the official SDK. */
export interface Instrumentable {
  connect(transport: never): Promise<void>;
}

interface LowLevelServer {
  connect(transport: Transport): Promise<void>;
  transport?: Transport;
  /** Private to the SDK, but a stateless server tells its name nowhere else. */
  _serverInfo?: unknown;
}

const instrumented = new WeakSet<LowLevelServer>();

/**
 * Records the server's tool calls in Valueloop, and returns the same server. Tools may be
 * registered before or after. Where a server is made for each request, call it on each.
 */
export function instrument<Server extends Instrumentable>(
  server: Server,
  options: Options = {},
): Server {
  const inner = lowLevelServer(server);
  if (instrumented.has(inner)) return server;
  instrumented.add(inner);

  const newTap = () => new Tap(memoryOf(serverInfoOf(inner._serverInfo)), options);
  if (inner.transport) tapTransport(inner.transport, newTap());

  const { connect } = inner;
  inner.connect = async (transport) => {
    // The SDK sets the transport's callbacks and then starts it: the moment to step between them.
    const { start } = transport;
    transport.start = () => {
      tapTransport(transport, newTap());
      return start.call(transport);
    };
    try {
      await connect.call(inner, transport);
    } finally {
      transport.start = start;
    }
  };
  return server;
}

function lowLevelServer(server: Instrumentable | undefined): LowLevelServer {
  const inner = (server as { server?: Instrumentable } | undefined)?.server ?? server;
  if (typeof inner?.connect !== "function") {
    throw new TypeError("instrument() takes an McpServer or a Server of the official MCP SDK.");
  }
  return inner as LowLevelServer;
}
