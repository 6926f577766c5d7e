import { type Action, actionOf, isWrite } from "./verbs";
import { hasWords, splitWords, stem, wordSet } from "./words";

/** One thing that an ask requests or questions. */
export interface Clause {
  /** Verbatim. */
  text: string;
  /** The verb that it commands with, if it is a command. */
  verb: string | null;
  action: Action | null;
  isQuestion: boolean;
}

/** Pasted documents follow the request, so the start of an ask is enough. */
const ASK_REACH = 2000;

const COURTESY =
  /^(?:(?:hi|hello|hey|ok|okay|please|kindly|just|now|also|then|and|so|first|finally|go ahead and|(?:can|could|would|will) (?:you|we)|(?:i|we|you|the user|user)(?: would|['’]d)? (?:wants?|needs?|like|wish|asked)(?: you)? to|help (?:me|us)(?: to)?|let['’]s|try to)\b[\s,!]*)+/i;

const QUESTION_WORDS = wordSet(
  "what which who whose when where why how is are does do did was were",
);
const BOUNDARY =
  /[.?!;]\s+|[\n。？；]\s*|,?\s+(?:and then|and also|and|then|but|plus|as well as)\s+|,\s+/gi;

/** Verbs that start a noun phrase about as often: "owner and email", "tag names". */
const NOUN_LIKE = wordSet(`
  email label tag link schedule report count list view run start place post share book set close
  change update purchase exchange transfer refund pay check copy import reply estimate preview
`);
const OBJECT_START =
  /^\S+\s+(?:the|an?|it|its|them|my|our|me|us|this|that|all|if|whether|\S*[\d_@"'A-Z])/;

/** Things that the agent makes by itself out of what it reads. */
const COMPOSES =
  /^\w+ (?:me\b|us\b|sure\b|up\b|(?:an? |the |some )?(?:[\w-]+ ){0,2}(?:summary|overview|report|chart|graph|diagram|list|comparison|query|sql|script|draft|plan|analysis|table of|breakdown|snippet|example|explanation)\b)/i;

function readClause(text: string, isFirst: boolean): Clause {
  const request = text.replace(COURTESY, "");
  const [word = ""] = /^[a-z]+(?![\w-])/.exec(request.toLowerCase()) ?? [];
  const isNoun =
    NOUN_LIKE.has(word) &&
    !OBJECT_START.test(request) &&
    (!isFirst || /^\w+ ((history|log) )?(of|for)\b/.test(request));
  const action = isNoun ? null : actionOf(word);
  const composes =
    (action === "create" || action === "send" || word === "update") && COMPOSES.test(request);
  const isOwnWork = composes && (action === "create" || /^\w+ (me|us)\b/i.test(request));
  return {
    text,
    verb: action === null ? null : word,
    action: isOwnWork ? "read" : action,
    isQuestion: QUESTION_WORDS.has(word),
  };
}

/** Splits where a new command or question starts, so "the owner and status of X" stays whole. */
export function clausesOf(ask: string): Clause[] {
  const text = ask.slice(0, ASK_REACH).trim();
  // Punctuation inside a quoted name ends nothing.
  const masked = text.replace(/"[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g, (quoted) =>
    "_".repeat(quoted.length),
  );
  const pieces = [{ end: 0, start: 0 }];
  for (const boundary of masked.matchAll(BOUNDARY)) {
    const start = boundary.index + boundary[0].length;
    const next = readClause(text.slice(start, start + 80), false);
    if (next.verb || next.isQuestion) pieces.push({ end: boundary.index, start });
  }
  return pieces
    .map(({ start }, index) => text.slice(start, pieces[index + 1]?.end))
    .filter((piece) => hasWords(piece.replace(COURTESY, "")))
    .map((piece) => readClause(piece, true));
}

const ASKS_FOR_ITS_FIELDS = /^(report|tell|give|show)( me| us)? (its|their|the|who \w+ it)\b/i;

/** The second request in an ask. "Open X and report its owner" is one, said in two steps. */
export function secondPartOf(ask: string): Clause | undefined {
  const [, ...more] = clausesOf(ask);
  return more.find(({ text }, index) => index > 0 || !ASKS_FOR_ITS_FIELDS.test(text));
}

/** The clauses that command a change. "How do I delete it?" and "Who changed it?" command none. */
export function writesAskedIn(ask: string): Clause[] {
  return clausesOf(ask).filter((clause) => isWrite(clause.action));
}

const COMPLAINTS = [
  /\b(that|this|it|those|these)(['’]s| is| are| was)?( not|n['’]t| the (wrong|old|other))\b/i,
  /\b(wrong|incorrect|outdated|out of date|stale|useless|irrelevant|unhelpful)\b/i,
  /\b(you|it|that) (still )?(can['’]?t|cannot|could ?n['’o]t|did ?n['’o]t|does ?n['’o]t|missed|failed)\b/i,
  /\bi (meant|said|asked|was (hoping|expecting|looking|after))\b|\bi (don['’]t|do not) (see|think)\b/i,
  /\b(are you sure|try again|(look|check|search) again|one more time|double.check|not (quite|what|the one))\b/i,
  /\b(still (no|not|nothing|missing|empty)|the (real|right|correct|actual|other) \w+|never ?mind|instead)\b/i,
  /\b(can['’]?t|couldn['’]t|didn['’]t|won['’]t|don['’]t) you\b|\bi still\b|\bagain\W*$/i,
  /^\W*(no|nope|hmm+|ugh|actually|but)\b/i,
];

/** The words by which a follow-up says that the last answer would not do, verbatim. */
export function complaintIn(ask: string): string | null {
  const text = ask.slice(0, ASK_REACH);
  return COMPLAINTS.map((complaint) => complaint.exec(text)?.[0]).find(Boolean) ?? null;
}

const LINEAGE = wordSet("lineage upstream downstream dependencies dependents");
const ASKS_LINEAGE =
  /\b(lineage|upstream|downstream|depend\w*|feeds?|(comes?|built|derived) from|impact\w*|what (would |will )?breaks?)\b/i;

const QUERYING = wordSet("sql query");
const ASKS_A_FIGURE = /\b(how (many|much)|total|sum|average|median|top \d+|run (a|this|the))\b/i;

export function asksLineage(ask: string): boolean {
  return ASKS_LINEAGE.test(ask);
}

/** The stems of the words that a tool which serves the ask may be named with. */
export function subjectsOfAsk(ask: string): Set<string> {
  const text = ask.slice(0, 400);
  const words = [
    ...splitWords(text),
    ...(asksLineage(text) ? LINEAGE : []),
    ...(ASKS_A_FIGURE.test(text) ? QUERYING : []),
  ];
  return new Set(words.map(stem));
}
