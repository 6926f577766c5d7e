import { isJsonObject } from "@/lib/util/json";
import type { Call } from "./call";

/** A first look, at the fields alone. `Reading.isReported` also opens the response's envelopes. */
export function reportsFailure(
  call: Pick<Call, "status" | "error" | "response" | "shape">,
): boolean {
  if (wasCancelled(call)) return false;
  const badStatus = typeof call.status === "number" ? call.status >= 400 : call.status === "error";
  const flagged = isJsonObject(call.response) && call.response.isError === true;
  return badStatus || flagged || call.error !== null || Boolean(call.shape?.errorType);
}

/** 499 is what a proxy logs when the client hangs up. */
export function wasCancelled({ status }: Pick<Call, "status">): boolean {
  return status === "cancelled" || status === 499;
}
