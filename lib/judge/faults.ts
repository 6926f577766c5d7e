import { APICallError, RetryError } from "ai";
import { JUDGE_FAULTS, type JudgeFaultKind } from "@/lib/model/judge";
import { messageOf } from "@/lib/util/errors";
import { printable, storableText, truncate } from "@/lib/util/text";

const LONGEST_DETAIL = 300;

export class JudgeFault extends Error {
  override readonly name = "JudgeFault";
  /** The provider's or the model's own words, where they add something. */
  readonly detail: string;

  constructor(
    readonly kind: JudgeFaultKind,
    detail = "",
    readonly retryAfterSeconds = 0,
  ) {
    super(JUDGE_FAULTS[kind]);
    this.detail = storableText(printable(truncate(detail, LONGEST_DETAIL))).trim();
  }
}

/** The user's program is at fault as a whole. However long that lasts, no conversation is given up. */
export function isOfProgram(kind: JudgeFaultKind): boolean {
  return ["no_program", "signed_out", "usage_limit", "program_failed"].includes(kind);
}

/** Valueloop broke off the reading itself, which says nothing of the judge. */
export function isOurChoice(kind: JudgeFaultKind): boolean {
  return kind === "budget" || kind === "stopped";
}

/**
 * These cost nothing and would meet any other conversation too. So the judge pauses, and tries
 * again. After any other fault the request may have been paid for, and a person decides.
 */
export function isPassing(kind: JudgeFaultKind): boolean {
  const isOfProvider = ["rate_limit", "quota", "unavailable", "misconfigured"].includes(kind);
  return isOfProvider || isOfProgram(kind) || isOurChoice(kind);
}

export const OVERFLOW =
  /context.(length|size|window)|(prompt|input) is too long|maximum context|request.too.large/i;
export const OUT_OF_CREDIT = /insufficient_quota|spend_limit|credit balance|billing/i;

function kindOfStatus(status: number | undefined, said: string): JudgeFaultKind {
  if (status === undefined) return "unavailable";
  if (status < 300) return "malformed";
  if (status === 413 || OVERFLOW.test(said)) return "overflow";
  if (status === 429) return /insufficient_quota|spend_limit/.test(said) ? "quota" : "rate_limit";
  if (status === 402 || OUT_OF_CREDIT.test(said)) return "quota";
  if ([401, 403, 404, 405].includes(status)) return "misconfigured";
  return status === 408 || status >= 500 ? "unavailable" : "rejected";
}

function isTimeout(error: unknown): boolean {
  return error instanceof Error && (error.name === "TimeoutError" || isTimeout(error.cause));
}

/** Names what went wrong with a request. Some providers quote the key, which is left out. */
export function faultOf(thrown: unknown, key: string | null): JudgeFault {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (isTimeout(error)) return new JudgeFault("timeout");

  const message = key ? messageOf(error).replaceAll(key, "[key]") : messageOf(error);
  if (!APICallError.isInstance(error)) {
    const isNetwork = error instanceof TypeError && error.cause !== undefined;
    return new JudgeFault(isNetwork ? "unavailable" : "malformed", message);
  }
  const { statusCode, responseBody = "", responseHeaders } = error;
  return new JudgeFault(
    kindOfStatus(statusCode, `${message} ${responseBody}`),
    statusCode === undefined ? message : `HTTP ${statusCode}: ${message}`,
    Number(responseHeaders?.["retry-after"]) || 0,
  );
}
