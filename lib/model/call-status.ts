import type { Call } from "./call";
import { isJsonObject } from "./json";

/** Whether the trace itself reports a failure. An error in prose under status 200 does not. */
export function reportsFailure(
  call: Pick<Call, "status" | "error" | "response" | "shape">,
): boolean {
  const badStatus = typeof call.status === "number" ? call.status >= 400 : call.status === "error";
  const flagged = isJsonObject(call.response) && call.response.isError === true;
  return badStatus || flagged || call.error !== null || Boolean(call.shape?.errorType);
}
