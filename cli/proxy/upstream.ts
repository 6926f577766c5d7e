import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { Ask } from "@/kits/typescript/src/wire/directory";
import type { Message } from "@/kits/typescript/src/wire/protocol";
import { ASK_TIMEOUT_MS, ownRequestId } from "@/kits/typescript/src/wire/relay";
import { linesOf, readMessage, rewrite, writeMessage } from "./messages";

const DATA_FIELD = /^data: ?/;

interface ServerEvent {
  lines: string[];
  data: string;
}

/** Gives each server-sent event as soon as it is whole. */
async function* eventsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ServerEvent> {
  let lines: string[] = [];
  for await (const ended of linesOf(chunks)) {
    const line = ended.replace(/\r$/, "");
    if (line !== "") {
      lines.push(line);
      continue;
    }
    const data = lines.filter(isData).map((field) => field.replace(DATA_FIELD, ""));
    yield { lines, data: data.join("\n") };
    lines = [];
  }
}

/** The event's text, with its id and other fields, around this data. */
function writeEvent(event: ServerEvent, data: string): string {
  const others = event.lines.filter((line) => !isData(line));
  const lines = data === event.data ? event.lines : [...others, `data: ${data}`];
  return `${lines.join("\n")}\n\n`;
}

function isData(line: string): boolean {
  return DATA_FIELD.test(line);
}

/** They describe one hop, or a body that we may change. */
const NOT_PASSED_ON =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-length|accept-encoding)$/;

export function headersToPassOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.test(name)));
}

export interface Sending {
  body: string | Buffer | Readable;
  signal: AbortSignal;
  headers?: IncomingHttpHeaders;
}

/**
 * Repeats a client's request to the server. Not with fetch, which ends an event stream that has
 * been quiet for five minutes.
 */
export function forward(upstream: URL, request: IncomingMessage, sending: Sending) {
  const { body, signal, headers = headersToPassOn(request.headers) } = sending;
  const path = request.url === upstream.pathname ? request.url + upstream.search : request.url;
  const client = upstream.protocol === "https:" ? https : http;
  return new Promise<IncomingMessage>((resolve, reject) => {
    const settings = { method: request.method, path, headers, signal };
    const outgoing = client.request(upstream, settings, resolve).on("error", reject);
    if (typeof body === "string" || Buffer.isBuffer(body)) {
      outgoing.end(body);
      return;
    }
    const length = request.headers["content-length"];
    if (length) outgoing.setHeader("content-length", length);
    body.pipe(outgoing);
  });
}

/** Sends a request of our own in place of the client's, with the client's credentials. */
export function forwardInstead(
  upstream: URL,
  request: IncomingMessage,
  message: Message,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const kept = Object.entries(headersToPassOn(request.headers)).filter(
    ([name]) => !/^mcp-(name|param-.*)$/.test(name),
  );
  const headers = Object.fromEntries(kept);
  if (headers["mcp-method"]) headers["mcp-method"] = message.method;
  const body = writeMessage({ jsonrpc: "2.0", id: ownRequestId(), ...message });
  return forward(upstream, request, { body, headers, signal });
}

export function askUpstream(upstream: URL, request: IncomingMessage): Ask {
  return async (method, params) => {
    const signal = AbortSignal.timeout(ASK_TIMEOUT_MS);
    const reply = await forwardInstead(upstream, request, { method, params }, signal);
    if (!isEventStream(reply)) return readMessage(await text(reply))?.result;

    for await (const { data } of eventsOf(reply)) {
      const message = readMessage(data);
      if (message && message.method === undefined) return message.result;
    }
    return undefined;
  };
}

/** The reply's body, with each message in it put through `change`. */
export async function* rewriteBody(reply: IncomingMessage, change: (message: Message) => Message) {
  const isPlain = (reply.headers["content-encoding"] ?? "identity") === "identity";
  const isJson = /^application\/json\b/i.test(reply.headers["content-type"] ?? "");
  if (isPlain && isEventStream(reply)) {
    for await (const event of eventsOf(reply)) yield writeEvent(event, rewrite(event.data, change));
  } else if (isPlain && isJson) {
    yield rewrite(await text(reply), change);
  } else {
    yield* reply;
  }
}

function isEventStream(reply: IncomingMessage): boolean {
  return /^text\/event-stream\b/i.test(reply.headers["content-type"] ?? "");
}
