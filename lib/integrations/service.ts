import { setTimeout as sleep } from "node:timers/promises";
import { rootCause } from "@/lib/runtime/log";
import { messageOf, UserError } from "@/lib/util/errors";
import { formatDuration } from "@/lib/util/format";
import { printable, storableText, truncate } from "@/lib/util/text";

export const REQUEST_TIMEOUT_MS = 20_000;

const USUAL_WAIT_SECONDS = 60;
/** A longer wait is left to the caller, since a person may be watching a spinner. */
const LONGEST_WAIT_SECONDS = 10;
const RETRIES = 2;

/** A request to Linear, GitHub or Slack that did not end in the answer hoped for. */
export class ServiceError extends UserError {}

/** The service said no, so nothing was written. */
export class Refused extends ServiceError {
  constructor(
    service: string,
    readonly status: number,
    said: string,
  ) {
    super("unavailable", `${service} refused the request (HTTP ${status}): ${quote(said)}`);
  }
}

/** The request itself is at fault, and not the key or the moment, so the same one will never do. */
export function isPermanent(error: unknown): boolean {
  return error instanceof Refused && [400, 410, 413, 422].includes(error.status);
}

export class RateLimited extends ServiceError {
  readonly waitSeconds: number;

  constructor(service: string, waitSeconds: number) {
    const wait = Number.isFinite(waitSeconds) ? Math.max(waitSeconds, 0) : USUAL_WAIT_SECONDS;
    const when = formatDuration(wait * 1000);
    super("rate_limited", `${service}'s rate limit is used up. It allows more in ${when}.`);
    this.waitSeconds = wait;
  }
}

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/;

/** A timeout, a dropped connection or a 5xx: what was sent may have been written all the same. */
export class Unanswered extends ServiceError {
  /** The request has ended or never began, so a look in the tracker now tells whether it arrived. */
  readonly isOver: boolean;

  constructor(service: string, cause: unknown, status?: number) {
    const said = messageOf(rootCause(cause));
    const http = status === undefined ? "" : ` (HTTP ${status})`;
    super("unavailable", `${service} gave no usable answer${http}: ${quote(said)}`);
    // Behind a gateway that gave up, the service may still be at work.
    this.isOver =
      status === undefined ? NEVER_CONNECTED.test(said) : status !== 502 && status !== 504;
  }
}

function quote(said: string): string {
  return storableText(truncate(printable(said).trim(), 300));
}

/** Sits out short rate limits. Nothing else is tried again, because it might be written twice. */
export async function retryRateLimited<Value>(request: () => Promise<Value>): Promise<Value> {
  for (let retries = 0; ; retries++) {
    try {
      return await request();
    } catch (error) {
      const isShort = error instanceof RateLimited && error.waitSeconds <= LONGEST_WAIT_SECONDS;
      if (!isShort || retries === RETRIES) throw error;
      await sleep(error.waitSeconds * 1000);
    }
  }
}

export async function postJson(
  service: string,
  url: string,
  body: object,
  headers: Record<string, string> = {},
): Promise<{ status: number; headers: Headers; text: string }> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch (error) {
    // A webhook's URL is its secret, and some of fetch's errors quote it.
    throw new Unanswered(service, messageOf(rootCause(error)).replaceAll(url, "its URL"));
  }
}

export function notSetUp(service: string, variable: string): UserError {
  return new UserError("invalid_input", `${service} is not set up. Set ${variable}.`);
}
