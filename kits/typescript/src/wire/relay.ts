import { randomUUID } from "node:crypto";
import type { RequestInfo } from "../options";
import type { Ask } from "./directory";
import type { Message } from "./protocol";
import type { Tap } from "./tap";

/** The longest that a call waits for one page of the server's tools. */
export const ASK_TIMEOUT_MS = 2000;

export function ownRequestId(): string {
  return `valueloop-kit-${randomUUID()}`;
}

export interface Onward {
  toServer(message: Message): void;
  toClient(message: Message): void;
}

/** Runs a tap in a two-way stream of messages, where its own requests share the client's line. */
export class Relay {
  /** One that timed out stays here, so that its late answer is still kept from the client. */
  private readonly questions = new Map<unknown, (result: unknown) => void>();
  private backlog: Promise<void> | undefined;

  constructor(private readonly tap: Tap) {}

  fromClient(message: Message, request: RequestInfo, onward: Onward): void {
    const pass = () => {
      const routed = this.tap.fromClient(message, request);
      if (routed.to === "server") onward.toServer(routed.message);
      else onward.toClient(routed.message);
    };
    const preparing = this.tap.prepareFor(message, this.askThrough(onward));
    // Whatever follows a waiting call waits behind it, except a reply: the server may need that.
    const mustWait = message.method !== undefined && (preparing || this.backlog);
    if (!mustWait) {
      pass();
      return;
    }
    const backlog = Promise.allSettled([this.backlog, preparing]).then(() => {
      if (this.backlog === backlog) this.backlog = undefined;
      pass();
    });
    this.backlog = backlog;
  }

  /** Null for the answer to a request of our own, which the client must not see. */
  fromServer(message: Message): Message | null {
    const { id, method } = message;
    const answer = method === undefined && this.questions.get(id);
    if (!answer) return this.tap.fromServer(message);
    this.questions.delete(id);
    answer(message.result);
    return null;
  }

  /** Resolves once every message from the client has been passed on. */
  async settled(): Promise<void> {
    await this.backlog;
  }

  private askThrough(onward: Onward): Ask {
    return (method, params) =>
      new Promise((resolve) => {
        const id = ownRequestId();
        const answer = (result?: unknown) => {
          clearTimeout(timer);
          resolve(result);
        };
        const timer = setTimeout(answer, ASK_TIMEOUT_MS);
        this.questions.set(id, answer);
        onward.toServer({ jsonrpc: "2.0", id, method, params });
      });
  }
}
