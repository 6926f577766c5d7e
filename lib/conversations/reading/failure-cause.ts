import type { CallStatus } from "@/lib/model/call";
import type { FailureCause } from "@/lib/model/reading";

/** One case-blind pattern from several, each kept short enough to read. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "i");
}

export const NOT_FOUND = anyOf(
  /\bnot ?found|\bno such\b|\bnosuchkey\b|\benoent\b|\bdoes(n['’]t| not) exist|\bdo not exist/,
  /\b(could ?n['’o]t|can ?not|can['’]t|did ?n['’o]t|unable to|failed to) (find|locate|be found)\b/,
  /\bno \w[^\n]{0,60}\b(found|exists?|match(es|ed|ing)?|with (that|this|the|id)|named)\b/,
  /\bno (results?|match(es)?|records?|rows|hits)\b|\bcould not resolve to\b/,
  /不存在|未找到|找不到|没有找到|見つかりません|nicht gefunden|introuvable|no encontrad|não encontrad/,
);

/** The first that matches wins, so the specific come before the general. */
const WORDINGS: [FailureCause, RegExp][] = [
  [
    "unknown_tool",
    anyOf(
      /\b(unknown|no such|unrecogni[sz]ed|unsupported|invalid) tool\b(?! (arg|input|param|call|res))/,
      /(?<!(executing|calling|running|in|from) )\btool:? (\S{1,80} )?(is |was )?(not (found|registered)|does not exist)/,
      /\bno tool (named|called|with)\b|\bmethod not found\b|-32601\b/,
    ),
  ],
  // A server that breaks its own output schema reports it with the code for bad input.
  ["crash", /\boutput validation\b|\boutput schema\b/i],
  [
    "invalid_arguments",
    anyOf(
      /\binput validation\b|\bvalidation (errors?|failed)\b|\binvalid (type|enum|literal)\b/,
      /\binvalid value for\b|\bmust be an? (\w+ )?(integer|number|string|boolean|array)\b/,
      /\b(invalid|missing|unknown|unexpected|bad) (required |keyword |tool )?(arg(ument)?|param(eter)?|input)s?\b/,
      /\bis a required (property|field|param)|\bmissing (\d+ )?required\b|\bis not of type\b/,
    ),
  ],
  [
    "rate_limit",
    /\brate ?limit|\btoo many requests\b|\bthrottl|\bquota\b.{0,30}\b(exceeded|exhausted)|\bresource exhausted|限流/i,
  ],
  ["timeout", /\btimed? ?out\b|\betimedout\b|\bdeadline exceeded\b|\bdid not respond\b|超时/i],
  [
    "access_denied",
    anyOf(
      /\bunauthori[sz]ed\b|\bunauthenticated\b|\bforbidden\b|\b(access|permission) (is )?denied\b/,
      /\bnot (authori[sz]ed|authenticated|logged in)\b|\bauthentication\b|\beacces\b|\brobots\.txt/,
      /\b(invalid|expired|missing|bad) (api key|(access )?token|credentials)|\btoken (has )?expired/,
      /\binsufficient (permission|scope|privilege)|\b(not|n't) have (access|permission)|\bcaptcha\b/,
    ),
  ],
  [
    "unavailable",
    anyOf(
      /\b(service|server|index|back ?end|database|upstream|api|cluster|temporarily|currently)\b.{0,30}\bunavailable/,
      /\b(service|server|back ?end|database|upstream|api)\b.{0,20}\b(down|offline|not (available|responding))\b/,
      /\binternal server error\b|\bbad gateway\b|\boverloaded\b|\bunreachable\b|\bmaintenance\b/,
      /\bconnection\b.{0,40}\b(refused|reset|closed|lost|failed|error|issue|pool)|\bsocket hang up/,
      /\be(conn(refused|reset|aborted)|notfound|pipe)\b|\bfetch failed\b|\bnetwork error\b/,
      /\b(not|n't|unable to|failed to|cannot) (connect|reach)\b|\btry again later\b|服务不可用/,
    ),
  ],
  ["not_found", NOT_FOUND],
  [
    "crash",
    anyOf(
      /\btraceback\b|\bpanic\b|\b(unhandled|uncaught)\b|\bnull ?pointer|\bsegmentation fault\b/,
      /\b(type|reference|key|attribute|index|operational|recursion) error\b|\bout of memory\b/,
      /\bcannot read propert|\bis not a function\b|\binternal error\b|\bdeadlock|\bcorrupt/,
      /\bunexpected error\b|\bsomething went wrong\b|\bno space left\b/,
    ),
  ],
  [
    "refused",
    anyOf(
      /\b(cannot|can['’]t|may not) be \w+|\bnot (allowed|permitted|eligible|enough|available|supported)\b/,
      /\balready\b|\binsufficient\b|\bpolicy\b|\bdeclined\b|\bout of stock\b|\bsold out\b|\bconflict/,
      /\bonly \w.{0,40}\bcan\b|\bdoes not (add up|match)\b|\blocked\b|\bexceeds\b|\bexpired\b/,
      /\binvalid (state|(\w+ )?transition)\b|\bmust be \w+ (first|before)\b/,
    ),
  ],
  [
    "invalid_arguments",
    /-32602\b|\binvalid\b|\bmalformed\b|\b(is|are) required\b|\b(must|should) be\b|\bsyntax error\b|\bbad request\b/i,
  ],
];

const CAUSE_OF_CODE: Record<number, FailureCause> = {
  400: "invalid_arguments",
  401: "access_denied",
  402: "refused",
  403: "access_denied",
  404: "not_found",
  408: "timeout",
  409: "refused",
  410: "not_found",
  422: "invalid_arguments",
  429: "rate_limit",
  504: "timeout",
};

const QUOTED_CODE = /\b(?:http|status|code|error)\b[\s":=]{1,4}([45]\d\d)\b|^([45]\d\d)\b/i;
const ONLY_A_FAILURE = /^\W*(error|failed|failure|server error)?\W*$/i;
const MESSAGE_REACH = 600;

function causeOfCode(code: number): FailureCause | null {
  return CAUSE_OF_CODE[code] ?? (code >= 500 ? "unavailable" : null);
}

/** So that `TimeoutError` and `rate_limited` read as the words that they are. */
function asProse(message: string): string {
  return message.replace(/([a-z])([A-Z][a-z])/g, "$1 $2").replaceAll("_", " ");
}

function causeInWords(message: string): FailureCause | null {
  const prose = asProse(message);
  const found = WORDINGS.find(([, wording]) => wording.test(prose) || wording.test(message));
  return found?.[0] ?? null;
}

/**
 * Why a call failed. Loggers put 500 on every failure, so under a 500 only the words count.
 * Any other 5xx, and a 408 or 429, was chosen on purpose and outranks them.
 */
export function failureCause(message: string, status: CallStatus | null): FailureCause {
  // A traceback names its exception last.
  const isLong = message.length > 2 * MESSAGE_REACH;
  const ends = isLong
    ? `${message.slice(0, MESSAGE_REACH)}\n${message.slice(-MESSAGE_REACH)}`
    : message;
  const code = typeof status === "number" && status >= 400 ? status : null;
  const worded = causeInWords(ends);

  if (code !== null && (code > 500 || code === 408 || code === 429)) {
    return worded === "timeout" ? worded : (causeOfCode(code) ?? "unavailable");
  }
  if (worded) return worded;
  if (code === 500 && ONLY_A_FAILURE.test(ends)) return "unavailable";

  const quoted = QUOTED_CODE.exec(asProse(ends));
  const telling = code !== null && code !== 500 ? code : Number(quoted?.[1] ?? quoted?.[2] ?? 0);
  return causeOfCode(telling) ?? "other";
}
