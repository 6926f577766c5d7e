import { isKind } from "@/lib/language/nouns";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import { FUNCTION_WORDS, looksEnglish, splitWords, stem } from "@/lib/language/words";
import type { Ruling } from "@/lib/model/grade";
import type { FailureCause, ReadCall } from "@/lib/model/reading";
import { isMarkedAsError } from "@/lib/responses/notices";
import { sentValues } from "./arguments";
import { wasEssential } from "./essential";
import { decide, inOutput, type RuleInput } from "./ruling";

const WHAT_HAPPENED: Partial<Record<FailureCause, string>> = {
  timeout: "timed out",
  rate_limit: "hit a rate limit",
  unavailable: "was unavailable",
  crash: "broke with an internal error",
};

/** Unlike a permission that is withheld, it is right for no user. */
const DEAD_CREDENTIAL =
  /\b(token|api.?key|credentials?)\b.{0,30}(expired|revoked|invalid|missing)|(invalid|expired|revoked|missing|bad)[ _](\w+ )?(token|api.?key|credentials?|auth)\b/i;

/** An answer about the request has it as its subject, so it comes within this many words. */
const SUBJECT_REACH = 3;

/** An exception's text is a fragment in lower case, and an outage names a part of the server. */
const OF_THE_MACHINERY =
  /^[a-z'"]|\b([Ii]ndex|[Dd]atabase|[Ss]erver|[Bb]ack ?end|[Uu]pstream|[Cc]ache|[Cc]luster|[Ww]orker|[Dd]isk)\b/;
const EXCEPTION_CLASS = /\w(Error|Exception)\b/;
const FOR_THE_CALLER = /\b(please|only|must|pick|choose|provide|specify|instead)\b/i;

/**
 * A read has no business rule to break, so an error about the server's own workings is its fault:
 * "division by zero", but not "Order is on hold".
 */
function isOfOwnWorkings(call: ReadCall): boolean {
  const { action, nouns } = readToolName(call.tool);
  const { text } = call.reading;
  if (isWrite(action) || action === "run" || text === "" || text === call.shape?.errorType)
    return false;
  const parts = text.slice(0, 300).replace(/^\W+/, "").split(/: /);
  const said = parts.filter((part) => !isMarkedAsError(part)).at(-1);
  const words = splitWords(said ?? text.slice(0, 300));
  const isEnglish =
    looksEnglish(words.join(" ")) &&
    words.some((word) => FUNCTION_WORDS.has(word) || /...(ed|ing|able)$/.test(word));
  if (!isEnglish || said === undefined) return isEnglish;
  const isInternal = OF_THE_MACHINERY.test(said) || EXCEPTION_CLASS.test(text.slice(0, 300));
  if (!isInternal || FOR_THE_CALLER.test(said)) return false;

  const sent = sentValues(call).flatMap(({ key, text }) =>
    splitWords(`${key} ${text.slice(0, 100)}`),
  );
  const asked = new Set([...nouns, ...sent].filter((word) => !FUNCTION_WORDS.has(word)).map(stem));
  return !words
    .slice(0, SUBJECT_REACH)
    .some((word) => asked.has(stem(word)) || isKind(word) || /^(this|it|you)$/.test(word));
}

function isServersFault(call: ReadCall): boolean {
  const { cause, meaning, text } = call.reading;
  if (cause === "access_denied") return DEAD_CREDENTIAL.test(text.slice(0, 300));
  if (cause !== "other") return cause !== null && cause in WHAT_HAPPENED;
  return meaning === "error" || isOfOwnWorkings(call);
}

/** Every attempt at what the user needed failed, by the server's fault. */
export function serverFault({ calls }: RuleInput): Ruling | null {
  const last = calls.at(-1);
  if (!last || !isServersFault(last) || !wasEssential(last, calls)) return null;
  const attempts = calls.filter(({ reading }) => reading.gave === "error");
  const [first = last] = attempts;
  // Arguments that were mended on the way do not excuse the fault that followed.
  const isMended = ({ reading }: ReadCall) =>
    reading.cause === "invalid_arguments" || reading.cause === "unknown_tool";
  if (!attempts.every((call) => isServersFault(call) || isMended(call))) return null;

  const cause = last.reading.cause ?? "other";
  const otherwise = cause === "access_denied" ? "had no valid credential" : "failed on the server";
  const happened = `${last.tool} ${WHAT_HAPPENED[cause] ?? otherwise}`;
  const reason =
    attempts.length === 1
      ? `${happened}, so the user went without.`
      : `All ${attempts.length} attempts failed, so the user went without. On the last, ${happened}.`;
  const evidence = [...new Set([first, last])].map((call) => inOutput(call, "The call failed."));
  const has5xx = typeof last.status === "number" && last.status >= 500;
  const infra = has5xx || cause === "timeout" || cause === "rate_limit" || cause === "unavailable";
  return { ...decide("tool_fault", "server_fault", reason, evidence), infra };
}
