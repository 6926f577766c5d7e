import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { RequestInfo } from "@/kits/typescript/src";
import { CLIENT_LEFT } from "@/kits/typescript/src/records/cancellation";
import { envelopeOf, type Message } from "@/kits/typescript/src/wire/protocol";
import type { Tap } from "@/kits/typescript/src/wire/tap";
import { MAX_BODY_BYTES, megabytes } from "@/lib/readers/limits";
import { messageOf, UserError } from "@/lib/util/errors";
import { readMessage, writeMessage } from "./messages";
import { askUpstream, forward, forwardInstead, headersToPassOn, rewriteBody } from "./upstream";

/** One request from a client, on its way to the server and back. */
export class Exchange {
  /** It closed the connection while the server was still to answer. */
  hasClientGivenUp = false;
  private readonly clientLeft = new AbortController();

  constructor(
    private readonly upstream: URL,
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
  ) {
    response.on("close", () => {
      this.hasClientGivenUp = !response.writableEnded && !response.errored;
      this.clientLeft.abort();
    });
  }

  /** For what lies beside the MCP endpoint, such as OAuth's metadata. */
  async passUntouched(): Promise<void> {
    const reply = await this.send(this.request);
    await this.answer(reply, reply);
  }

  /** `onReply` hears the server's headers before the client can act on them. */
  async passThrough(tap: Tap, onReply: (reply: IncomingMessage) => void): Promise<void> {
    const body = await readBody(this.request);
    const message = readMessage(body.toString());
    if (message) await tap.prepareFor(message, askUpstream(this.upstream, this.request));
    if (message && tap.answers(message)) return this.answerOurselves(tap, message);

    const onward = message && tap.fromClient(message, requestInfo(this.request)).message;
    const abandon = (reason?: string) => {
      if (message?.method && message.id !== undefined) tap.abandon(message.id, reason);
    };
    const reply = await this.send(onward && onward !== message ? writeMessage(onward) : body).catch(
      (error) => {
        abandon(this.clientLeft.signal.aborted ? CLIENT_LEFT : error.message);
        throw error;
      },
    );
    onReply(reply);

    // A refused login or a lapsed session is the transport's business, and no call of a tool.
    const status = reply.statusCode ?? 0;
    if ([401, 403, 404].includes(status)) abandon();
    await this.answer(
      reply,
      rewriteBody(reply, (fromServer) => tap.fromServer(fromServer)),
    );
    if (status >= 300)
      abandon(isOutage(status) ? `HTTP ${status} ${reply.statusMessage}` : undefined);
  }

  /** The server checks credentials and we do not, so it must first accept this client. */
  private async answerOurselves(tap: Tap, message: Message): Promise<void> {
    const probe = { method: "tools/list", params: envelopeOf(message.params) };
    const { signal } = this.clientLeft;
    const reply = await forwardInstead(this.upstream, this.request, probe, signal).catch(
      unreachable,
    );
    if (reply.statusCode !== 200) return this.answer(reply, reply);
    reply.resume();
    const answer = tap.fromClient(message, requestInfo(this.request)).message;
    this.response.writeHead(200, { "Content-Type": "application/json" }).end(writeMessage(answer));
  }

  private send(body: string | Buffer | IncomingMessage): Promise<IncomingMessage> {
    const { signal } = this.clientLeft;
    return forward(this.upstream, this.request, { body, signal }).catch(unreachable);
  }

  private async answer(reply: IncomingMessage, body: AsyncIterable<unknown>): Promise<void> {
    this.response.writeHead(reply.statusCode ?? 502, headersToPassOn(reply.headers)).flushHeaders();
    await pipeline(body, this.response);
  }
}

function isOutage(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

function unreachable(error: unknown): never {
  throw new UserError("unavailable", `The MCP server is unavailable (${messageOf(error)}).`);
}

function requestInfo({ headers }: IncomingMessage): RequestInfo {
  const entries = Object.entries(headers).map(([name, value]) => [name, String(value)]);
  const plain: Record<string, string> = Object.fromEntries(entries);
  return { headers: plain, sessionId: plain["mcp-session-id"] };
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) {
      throw new UserError("too_large", `A request may be ${megabytes(MAX_BODY_BYTES)} at most.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
