import { objectOf } from "../json";
import type { AuthInfo, RequestInfo } from "../options";
import type { Message } from "./protocol";
import { Relay } from "./relay";
import type { Tap } from "./tap";

/** What the transports of both SDK majors have in common. */
export interface Transport {
  sessionId?: string;
  start(): Promise<void>;
  send(message: Message, options?: unknown): Promise<void>;
  onmessage?(message: Message, extra?: unknown): void;
  onerror?(error: Error): void;
  onclose?(): void;
}

/**
 * Puts the tap between a transport and the server that has set its callbacks. The transport is
 * changed in place rather than wrapped, because the SDK looks at its class and private members.
 */
export function tapTransport(transport: Transport, tap: Tap): void {
  const relay = new Relay(tap);
  const { send, onmessage, onclose } = transport;

  transport.onmessage = (message, extra) =>
    relay.fromClient(message, requestInfo(transport, extra), {
      toServer: (onward) => onmessage?.call(transport, onward, extra),
      toClient: (reply) => send.call(transport, reply).catch((error) => transport.onerror?.(error)),
    });

  transport.send = (message, options) => {
    const onward = relay.fromServer(message);
    return onward ? send.call(transport, onward, options) : Promise.resolve();
  };

  transport.onclose = () => {
    // From 2026-07-28, closing the stream is how a client cancels a call over HTTP.
    tap.close({ isCancelled: true });
    onclose?.call(transport);
  };
}

function requestInfo({ sessionId }: Transport, extra: unknown): RequestInfo {
  // The first major gives `requestInfo` with plain headers, the second a web `request`.
  const { authInfo, requestInfo, request } = objectOf(extra);
  const given = objectOf(request ?? requestInfo).headers;
  return { auth: authInfo as AuthInfo | undefined, headers: plainHeaders(given), sessionId };
}

function plainHeaders(given: unknown): Record<string, string> | undefined {
  if (typeof given !== "object" || given === null) return undefined;
  const entries = Symbol.iterator in given ? [...(given as Headers)] : Object.entries(given);
  return Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), String(value)]));
}
