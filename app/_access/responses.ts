import { isUnreachable, isUnwritable } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { ERROR_STATUS, type ErrorCode, UserError } from "@/lib/util/errors";
import { type Json, stringifyJson } from "@/lib/util/json";

const ERROR_HEADERS: Partial<Record<ErrorCode, HeadersInit>> = {
  unavailable: { "Retry-After": "5" },
  rate_limited: { "Retry-After": "5" },
};

/** Response.json, but integers too large for a double keep every digit. */
export function jsonResponse(value: unknown, init: ResponseInit = {}): Response {
  const headers = new Headers(init.headers);
  headers.set("Content-Type", "application/json");
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
  return new Response(stringifyJson(value as Json), { ...init, headers });
}

function refusal({ code, message }: UserError): Response {
  const init = { status: ERROR_STATUS[code], headers: ERROR_HEADERS[code] };
  return jsonResponse({ error: { code, message } }, init);
}

export function errorResponse(error: unknown): Response {
  if (error instanceof UserError) return refusal(error);
  logFault(error, "Request failed");
  if (isUnreachable(error)) {
    return refusal(new UserError("unavailable", "The database cannot be reached. Try again soon."));
  }
  if (isUnwritable(error)) {
    return refusal(
      new UserError("unavailable", "The database cannot write. Its disk may be full."),
    );
  }
  const message = "The request failed on the server. Its log says why.";
  return jsonResponse({ error: { code: "internal", message } }, { status: 500 });
}
