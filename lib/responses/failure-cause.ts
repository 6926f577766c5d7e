import type { CallStatus } from "@/lib/model/call";
import type { FailureCause } from "@/lib/model/reading";

/** One case-blind pattern from several, each kept short enough to read. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "i");
}

export const NOT_FOUND = anyOf(
  /\bnot ?found|\bno such\b|\bnosuchkey\b|\benoent\b|\bdoes(n['’]t| not) exist|\bdo not exist/,
  /\b(could ?n['’o]t|could not|can ?not|can['’]t|did ?n['’o]t|unable to|failed to) (find|locate|be found)\b/,
  /\bno \w[^\n]{0,60}\b(found|exists?|match(es|ed|ing)?|with (that|this|the|id)|named)\b/,
  /\bno (results?|match(es)?|records?|rows|hits)\b|\b(could|did) not resolve to\b|^\W*(error\W+)?(there (are|is) no|no \w+s (for|in|with|on)|nothing)\b/,
  /不存在|未找到|找不到|没有找到|見つかりません|nicht gefunden|introuvable|no encontrad|não encontrad/,
);

/** Words that tell of a failure wherever they stand. The specific come before the general. */
const STATEMENTS: [FailureCause, RegExp][] = [
  [
    "unknown_tool",
    anyOf(
      /\b(unknown|no such|unrecogni[sz]ed|unsupported|invalid) tool\b(?! (arg|input|param|call|res))/,
      /(?<!(executing|calling|running|in|from) )\btool:? (\S{1,80} )?(is |was )?(not (found|registered)|does not exist)/,
      /\bno tool (named|called|with)\b|\bmethod not found\b|-32601\b/,
    ),
  ],
  // A server that breaks its own output schema reports it with the code for bad input.
  ["crash", /\boutput validation\b|\boutput schema\b|\bno module named\b/i],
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
    anyOf(
      /\brate ?limited\b|\btoo many (requests|calls)\b|\bthrottled\b|\bresource exhausted|\bover (\w+ )?(limit|quota)(?! \w)|限流/,
      /\b(limit|quota|credits?|allowance|budget)\b.{0,80}\b(exceeded|exhausted|reached|used up|depleted)/,
      /\b(exceed(ed|s)|exhausted|reached|hit|used (up|all|your)|(run|ran|are) out of|gone over|insufficient|no)\b.{0,50}\b((rate|usage|request|call|api|plan|daily|monthly) ?limit|quota|credits|(monthly|free) (plan|tier)|(calls|requests|queries|searches|lookups) (per|a|for|this|left))/,
      /\b(upgrade|subscribe)\b.{0,60}\b(plans?|premium|tier|subscription)\b/,
    ),
  ],
  [
    "timeout",
    anyOf(
      /\btimed ?out\b|\be\w*timedout\b|\bdeadline (\w+ )?exceeded\b|\btook too long\b|超时|タイムアウト/,
      /\b(gateway|request|read|connect(ion)?|upstream|statement|i\/o) time-?out\b|\btimeout (error|exception|after|while|waiting|of \d|exceeded|expired)|^timeout\W*$/,
      /\b(no|not|n['’]t|never)\b.{0,20}\b(respon|repl|result|answer|finish|complete|return)\w*.{0,60}\b(in time|(within|after|in|for) \d+ ?(ms|s|sec\w*|min\w*)\b)/,
      /\b(did ?n['’o]t|did not|stopped|not) respond(ing)?\b|\bexceeded\b.{0,30}\b(time ?(limit|out)|execution time)/,
    ),
  ],
  [
    "access_denied",
    anyOf(
      /\bunauthori[sz]ed\b|\bunauthenticated\b|^forbidden\b|\b(access|permission) (is )?denied\b/,
      /\bnot (authori[sz]ed|authenticated|(logged|signed) in)\b|\beacces\b|\bbad credentials/,
      /\b(invalid|expired|missing) (api key|(access )?token|credentials|auth\b)/,
      /\b(token|session|api key|credentials?) (has |have |was |is )?(been )?(expired|revoked)/,
      /\binsufficient (permission|scope|privilege)|\b(not|n't) have (access|permission)/,
      /\b(auth(entication|ori[sz]ation)?|log.?in|sign.?in|consent) (is )?(required|needed|failed)/,
      /(^|\b(please|must|to|needed:|required:) )(re-?)?(sign in|log ?in|authenticate|authori[sz]e|connect your)\b/,
    ),
  ],
  [
    "unavailable",
    anyOf(
      /\b(service|server|index|back ?end|database|upstream|api|cluster|gateway|provider|temporarily)\b.{0,30}\bunavailable/,
      /\b(service|server|back ?end|database|upstream|api|host)\b.{0,20}\b(is|was|be) (\w+ly )?(down|offline|overloaded|unreachable|not available)\b/,
      /\binternal server error\b|\bbad gateway\b|\bno healthy upstream\b|\bsocket hang up/,
      /\bconnection\b.{0,40}\b(refused|reset|closed|lost|failed|error|terminated)|\bbroken pipe\b/,
      /\bdatabase is locked\b|\btoo many (connections|clients|open files)\b/,
      /\be(conn(refused|reset|aborted)|notfound|pipe|hostunreach|ai again)\b|\bfetch failed\b|\bnetwork error\b/,
      /\b(not|n't|unable to|failed to|cannot) (connect|reach)\b|\btry again later\b|服务不可用/,
    ),
  ],
  [
    "crash",
    anyOf(
      /\btraceback \(|\bpanic(ked)?( at|:)|\b(unhandled|uncaught)\b|\b(null|nil) ?pointer|\bobject reference not set|\bsegmentation fault\b/,
      /\b(type|reference|attribute|index|recursion|name|zero division) error\b|\bout of (memory|bounds)\b/,
      /\bcannot read propert|\bis not (a function|defined|iterable|callable|subscriptable)\b|\bhas no attribute\b/,
      /\bindex out of range\b|\b(internal|unexpected) error\b|\bsomething went wrong\b/,
    ),
  ],
];

/** Words that give the cause of a failure, but are innocent anywhere else. */
const HINTS: [FailureCause, RegExp][] = [
  ["rate_limit", /\brate ?limit|\bthrottl|\bquota\b/i],
  ["timeout", /\btime-?out\b(?! (must|should|is))|\bdeadline\b/i],
  [
    "access_denied",
    /\bforbidden\b|\bo?auth(enticat|ori[sz]|\b)|\b(log|sign) ?in\b|\bpassword\b|\bcaptcha\b|\brobots\.txt|\bscopes?\b/i,
  ],
  [
    "unavailable",
    /\boverloaded\b|\bunreachable\b|\bmaintenance\b|\bconnection\b|\bcurrently unavailable/i,
  ],
  ["not_found", NOT_FOUND],
  // A programmer's words, which no message that is meant for a caller has.
  [
    "crash",
    /\b(key|operational|runtime) error\b|\b(exception|undefined|null|none type|stack|json|deadlock|no space left)\b|\b(corrupt|decod|(de)?seriali[sz]|unmarshal)/i,
  ],
  [
    "refused",
    anyOf(
      /\b(cannot|can['’]t|may not) be \w+|\bnot (allowed|permitted|eligible|enough|available|supported)\b/,
      /\balready\b|\binsufficient\b|\bpolicy\b|\bdeclined\b|\bout of stock\b|\bsold out\b|\bconflict/,
      /\bonly \w.{0,40}\b(can|allowed|supported)\b|\bdoes not (add up|match)\b|\bexceeds\b/,
      /\b(locked|expired|archived|deleted|restricted|private|disabled)\b/,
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

const QUOTED_CODE =
  /\b(?:http|status|code|error|returned|answered|with)\b[\s"':=(]{1,4}([45]\d\d)\b(?! [a-z]+s\b)|(?:^|\()([45]\d\d)\b(?! [a-z]+s\b)/i;
const ONLY_A_FAILURE = /^\W*(error|failed|failure|server error)?\W*$/i;
const MESSAGE_REACH = 600;

function causeOfCode(code: number): FailureCause | null {
  return CAUSE_OF_CODE[code] ?? (code >= 500 ? "unavailable" : null);
}

/** So that `TimeoutError` and `rate_limited` read as the words that they are. */
function asProse(message: string): string {
  return message.replace(/([a-z])([A-Z][a-z])/g, "$1 $2").replaceAll("_", " ");
}

function causeIn(message: string, wordings: [FailureCause, RegExp][]): FailureCause | null {
  const prose = asProse(message);
  const says = (wording: RegExp) =>
    wording.test(prose) || (prose !== message && wording.test(message));
  return wordings.find(([, wording]) => says(wording))?.[0] ?? null;
}

/** Whether the words tell of a failure, though nothing marks them as an error. */
export function statesFailure(notice: string): boolean {
  return causeIn(notice.slice(0, MESSAGE_REACH), STATEMENTS) !== null;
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
  const worded = causeIn(ends, STATEMENTS) ?? causeIn(ends, HINTS);

  if (code !== null && (code > 500 || code === 408 || code === 429)) {
    return worded === "timeout" ? worded : (causeOfCode(code) ?? "unavailable");
  }
  if (worded) return worded;
  if (code === 500 && ONLY_A_FAILURE.test(ends)) return "unavailable";

  const quoted = QUOTED_CODE.exec(asProse(ends));
  const telling = code !== null && code !== 500 ? code : Number(quoted?.[1] ?? quoted?.[2] ?? 0);
  return causeOfCode(telling) ?? "other";
}
