import { once } from "node:events";
import { type AddressInfo, createServer, isIPv6 } from "node:net";
import { InvalidArgumentError } from "commander";
import { messageOf, UserError } from "@/lib/util/errors";

export function parsePort(value: string): number {
  const port = Number(value);
  if (/^\d+$/.test(value) && port <= 65_535) return port;
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

/** Fails before the slow part of starting, and turns port 0 into a real one. */
export async function claimPort(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  try {
    await once(server, "listening");
  } catch (error) {
    const advice = "Choose another with --port or --host.";
    throw new UserError(
      "conflict",
      `Cannot serve on port ${port} (${messageOf(error)}). ${advice}`,
    );
  }
  const claimed = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return claimed;
}

/** Where this machine reaches a server that listens on `host`. */
export function originOf(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function parseUrl(value: string): URL {
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value);
  throw new InvalidArgumentError("It must be like http://127.0.0.1:8000/mcp.");
}
