import { readToolName } from "@/lib/grading/language/tool-names";
import { looksEnglish } from "@/lib/grading/language/words";
import type { Ruling } from "@/lib/model/grade";
import { isJsonObject } from "@/lib/model/json";
import type { FailureCause, ReadCall } from "@/lib/model/reading";
import { decide, inOutput, type RuleInput } from "./ruling";

const WHAT_HAPPENED: Partial<Record<FailureCause, string>> = {
  timeout: "timed out",
  rate_limit: "hit a rate limit",
  unavailable: "was unavailable",
  crash: "broke with an internal error",
};

function has5xx({ status }: ReadCall): boolean {
  return typeof status === "number" && status >= 500;
}

/**
 * A failure in words that the rules do not know. A write may have been refused for a good reason,
 * and beside `isError` a 500 is only the logger's. But a read has no business rule to break.
 */
function isUnexplainedFault(call: ReadCall): boolean {
  const { cause, text } = call.reading;
  if (
    cause !== "other" ||
    readToolName(call.tool).action !== "read" ||
    !looksEnglish(text.slice(0, 300))
  )
    return false;
  const isFlagged = isJsonObject(call.response) && call.response.isError === true;
  return (
    (has5xx(call) && !isFlagged) ||
    /\b(failed|unable) to (fetch|retrieve|load|query|search)\b/i.test(text.slice(0, 300))
  );
}

function isServersFault(call: ReadCall): boolean {
  const { cause } = call.reading;
  return (cause !== null && cause in WHAT_HAPPENED) || isUnexplainedFault(call);
}

/** Every attempt failed, by the server's fault. */
export function serverFault({ calls }: RuleInput): Ruling | null {
  const [first, last] = [calls[0], calls.at(-1)];
  if (!first || !last || !isServersFault(last)) return null;
  // Arguments that were mended on the way do not excuse the fault that followed.
  const isMended = ({ reading }: ReadCall) =>
    reading.cause === "invalid_arguments" || reading.cause === "unknown_tool";
  if (!calls.every((call) => isServersFault(call) || isMended(call))) return null;

  const cause = last.reading.cause ?? "other";
  const happened = `${last.tool} ${WHAT_HAPPENED[cause] ?? "failed on the server"}`;
  const reason =
    calls.length === 1
      ? `${happened}, so the user got nothing.`
      : `All ${calls.length} attempts failed, so the user got nothing. On the last, ${happened}.`;
  const evidence = [...new Set([first, last])].map((call) => inOutput(call, "The call failed."));
  const infra =
    has5xx(last) || cause === "timeout" || cause === "rate_limit" || cause === "unavailable";
  return { ...decide("tool_fault", "server_fault", reason, evidence), infra };
}
