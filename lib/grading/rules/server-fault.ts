import { readToolName } from "@/lib/grading/language/tool-names";
import { looksEnglish, wordSet } from "@/lib/grading/language/words";
import { reportsFailure } from "@/lib/model/call-status";
import type { Ruling } from "@/lib/model/grade";
import { isJsonObject } from "@/lib/model/json";
import type { FailureCause, ReadCall } from "@/lib/model/reading";
import { sentValues } from "./arguments";
import { wasEssential } from "./essential";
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

function isFlagged({ response }: ReadCall): boolean {
  return isJsonObject(response) && response.isError === true;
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
  return (
    (has5xx(call) && !isFlagged(call)) ||
    /\b(failed|unable) to (fetch|retrieve|load|query|search)\b/i.test(text.slice(0, 300))
  );
}

const REPORTS_ON_FAILURES = wordSet("log logs error errors health console ping stacktrace");
const ASKS_ABOUT_FAILURE = /\b(fail\w*|succe\w+|errors?|logs?|crash\w*|down|healthy|reachable)\b/i;

/** Under a clean status, "connection refused" may be the log line or the outcome that was wanted. */
function mayBeTheAnswer(call: ReadCall): boolean {
  if (reportsFailure(call) || isFlagged(call)) return false;
  const { data, text } = call.reading;
  const { nouns } = readToolName(call.tool);
  return (
    // An article on `TypeError` starts as the error does.
    sentValues(call).some((sent) => text.startsWith(`${sent.text}:`)) ||
    nouns.some((noun) => REPORTS_ON_FAILURES.has(noun)) ||
    (nouns.includes("status") && isJsonObject(data) && data.status === "failed") ||
    ASKS_ABOUT_FAILURE.test(call.ask?.slice(0, 400) ?? "")
  );
}

function isServersFault(call: ReadCall): boolean {
  if (mayBeTheAnswer(call)) return false;
  const { cause } = call.reading;
  return (cause !== null && cause in WHAT_HAPPENED) || isUnexplainedFault(call);
}

/** Every attempt at what the user needed failed, by the server's fault. */
export function serverFault({ calls }: RuleInput): Ruling | null {
  const last = calls.at(-1);
  if (!last || !isServersFault(last) || !wasEssential(last, calls)) return null;
  const attempts = calls.filter(({ reading }) => reading.kind === "error");
  const [first = last] = attempts;
  // Arguments that were mended on the way do not excuse the fault that followed.
  const isMended = ({ reading }: ReadCall) =>
    reading.cause === "invalid_arguments" || reading.cause === "unknown_tool";
  if (!attempts.every((call) => isServersFault(call) || isMended(call))) return null;

  const cause = last.reading.cause ?? "other";
  const happened = `${last.tool} ${WHAT_HAPPENED[cause] ?? "failed on the server"}`;
  const reason =
    attempts.length === 1
      ? `${happened}, so the user went without.`
      : `All ${attempts.length} attempts failed, so the user went without. On the last, ${happened}.`;
  const evidence = [...new Set([first, last])].map((call) => inOutput(call, "The call failed."));
  const infra =
    has5xx(last) || cause === "timeout" || cause === "rate_limit" || cause === "unavailable";
  return { ...decide("tool_fault", "server_fault", reason, evidence), infra };
}
