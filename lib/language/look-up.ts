import { type Naming, namingsIn, normaliseName, type Token, tokensOf } from "./naming";
import { isKind } from "./nouns";
import { FUNCTION_WORDS, splitWords, wordSet } from "./words";

export interface Name {
  /** Verbatim. */
  text: string;
  /** Normalised. The first is the name alone; others add a neighbour that may be part of it. */
  spellings: string[];
  /** "table", in "the orders table". */
  kind: string | null;
  /** It may only say where to look, as the last word of "issue 12 in acme/web" does. */
  mayBeScope: boolean;
  /** It follows "in" or "at", or owns the next name, so it holds the thing and is not it. */
  isPlace: boolean;
}

/** A run of words that is neither a name nor grammar: something more that the ask wants. */
export interface Phrase {
  /** Verbatim. */
  text: string;
  words: string[];
  mayBeScope: boolean;
  touchesName: boolean;
}

/** An ask taken apart. Every word that matters is in one of its names or phrases. */
export interface LookUp {
  ask: string;
  names: Name[];
  phrases: Phrase[];
  /** The sort of answer that its question word calls for. */
  expects: Expected | null;
  /** Finding the thing is enough; nothing needs saying about it. */
  existenceOnly: boolean;
  /** It wants to be told what the thing is, which takes a description. */
  wantsExplaining: boolean;
  /** Its names are a list, as in "orders and refunds". */
  listsNames: boolean;
  /** It says "my" or "our". */
  saysMine: boolean;
  /** It says "look up", which wants more than that the thing exists. */
  saysLookUp: boolean;
}

const LOOK_VERBS = wordSet(`
  get find search list show read fetch look lookup view describe explain tell give display check see
  retrieve locate report verify confirm pull open bring know inspect summarize summarise wondering
  looking trace navigate visit go understand learn
`);
const BEFORE_A_VERB = wordSet(
  "and then please you to me us just also now can i we s m kindly hi hey",
);
const PADDING = wordSet(`
  exist exists called named titled details detail info information record entry asset current
  currently right many quick overview
`);
const INTRODUCERS = wordSet("called named titled number no id");
/** As an ask's first word, these kinds may be commands: "Order SKU-12", "Invoice Acme". */
const ALSO_VERBS = wordSet("document order invoice bill charge release contact file model build");
const SCOPE_PREPOSITIONS = wordSet("in within under from at on");
const ARTICLES = wordSet("the a an our my");
const OWNING_PREPOSITIONS = wordSet("of for");

const ASKS_EXISTENCE =
  /\b(exists?|(is|are) there|there (is|are)|do (we|you|i) have|find|search|locate|look(ing)? (for|up))\b/i;
const ASKS_DETAILS =
  /\b(describe|explain|details?|about|info|information|summari[sz]e|overview|what)\b/i;

const ASKS_EXPLANATION = /\b(describe|explain|understand|about|what (is|s|are))\b/;

/** `sent` holds the normalised values that calls sent. */
export function readLookUp(verbatim: string, sent: ReadonlySet<string>): LookUp {
  const ask = inPlainWords(verbatim, sent);
  const tokens = tokensOf(ask);
  const namings = namingsIn(ask, tokens, sent);
  const taken = new Set(tokens.filter((token) => namings.some((naming) => covers(naming, token))));
  const names = namings.map((naming) => readName(ask, tokens, naming, taken));
  const grammar = tokens
    .filter((token) => !taken.has(token))
    .map((token) => token.lower)
    .join(" ");
  const phrases = phrasesIn(ask, tokens, namings, taken);
  return {
    ask: verbatim,
    names,
    phrases: [...phrases, ...impliedWants(grammar, phrases.length > 0).map(phraseOf)],
    expects: expectedBy(grammar),
    existenceOnly: ASKS_EXISTENCE.test(grammar) && !ASKS_DETAILS.test(grammar),
    wantsExplaining: ASKS_EXPLANATION.test(grammar),
    saysMine: /\b(my|our)\b/i.test(verbatim),
    saysLookUp: /\blook(ing)? up\b/i.test(verbatim),
    listsNames: namings.some((naming, index) => {
      const next = namings[index + 1];
      return (
        next !== undefined && /,|&|\b(and|or|vs|versus)\b/i.test(ask.slice(naming.end, next.start))
      );
    }),
  };
}

function covers(naming: Naming, token: Token): boolean {
  return naming.start <= token.start && token.end <= naming.end;
}

/** Adds the words that introduce the name, such as its kind, to `taken`. */
function readName(ask: string, tokens: Token[], naming: Naming, taken: Set<Token>): Name {
  const before = tokens.filter((token) => token.end <= naming.start);
  const after = tokens.find((token) => token.start >= naming.end);
  const take = (wanted: (word: string) => boolean) => {
    const token = before.at(-1);
    if (!token || taken.has(token) || !wanted(token.lower)) return null;
    taken.add(token);
    before.pop();
    return token.lower;
  };

  take((word) => INTRODUCERS.has(word));
  const opening = before.length === 1 ? (before[0]?.lower ?? "") : "";
  const startsWithVerb = LOOK_VERBS.has(opening) || (ALSO_VERBS.has(opening) && !after);
  let kind = startsWithVerb ? null : take(isKind);
  if (kind === "request") take((word) => word === "pull");

  const spellings = [...naming.spellings];
  if (kind === null && after && isKind(after.lower) && !taken.has(after)) {
    kind = after.lower;
    taken.add(after);
    spellings.push(normaliseName(ask.slice(naming.start, after.end)));
  }
  const lead = wordBefore(before);
  const isPlace = SCOPE_PREPOSITIONS.has(lead) || /^['’]s\b/.test(ask.slice(naming.end));
  const mayBeScope = isPlace || OWNING_PREPOSITIONS.has(lead);
  return { text: ask.slice(naming.start, naming.end), spellings, kind, mayBeScope, isPlace };
}

function wordBefore(tokens: Token[]): string {
  return tokens.findLast((token) => !ARTICLES.has(token.lower))?.lower ?? "";
}

function isGrammar(token: Token, previous: Token | undefined, ask: string): boolean {
  if (FUNCTION_WORDS.has(token.lower) || PADDING.has(token.lower)) return true;
  if (!LOOK_VERBS.has(token.lower)) return false;
  if (!previous || /[.,;:?!]/.test(ask.slice(previous.end, token.start))) return true;
  // In "show me open tickets" the word is no verb.
  const isAdjective = token.lower === "open" && /^(me|us)$/.test(previous.lower);
  return BEFORE_A_VERB.has(previous.lower) && !isAdjective;
}

function phrasesIn(ask: string, tokens: Token[], namings: Naming[], taken: Set<Token>): Phrase[] {
  const runs: { start: number; end: number; lead: string }[] = [];
  for (const [index, token] of tokens.entries()) {
    if (taken.has(token) || isGrammar(token, tokens[index - 1], ask)) continue;
    const run = runs.at(-1);
    if (run && ask.slice(run.end, token.start) === " ") run.end = token.end;
    else
      runs.push({ start: token.start, end: token.end, lead: wordBefore(tokens.slice(0, index)) });
  }
  return runs.map(({ start, end, lead }) => ({
    text: ask.slice(start, end),
    words: splitWords(ask.slice(start, end)),
    mayBeScope: SCOPE_PREPOSITIONS.has(lead),
    touchesName: namings.some((name) =>
      /^[\s#"'`]{1,2}$/.test(ask.slice(end, name.start) || ask.slice(name.end, start)),
    ),
  }));
}

export function phraseOf(text: string): Phrase {
  return { text, words: splitWords(text), mayBeScope: false, touchesName: false };
}

/** Ways of asking whose meaning lies in their grammar, and the same with a noun for it. */
const IDIOMS: [RegExp, string][] = [
  [/^(the )?user (wants|needs|would like|asked|is asking)( to)?\b/i, "please"],
  [/\bwhat(?: is|['’]s| are) (.+?)(?: used)? for\W*$/i, "what is the purpose of $1"],
  [/\bwhat(?: is|['’]s) in\b/i, "what is the content of"],
  [/\bwhat does (.+) stand for\b/i, "what is the meaning of $1"],
  [/\bwhat (depends|relies) on\b/i, "what is downstream of"],
  [/\bwhat feeds( into)?\b/i, "what is upstream of"],
  [/\b(?:what|where) does (.+) (?:depend on|come from)\b/i, "what is upstream of $1"],
];

/** Short last parts are file extensions and domains. */
const QUALIFIED = /\b([\w.]+)\.([a-z_]\w{4,})\b/gi;

/** The ask, reworded so that all it wants is a noun. `sent` holds the values that calls sent. */
function inPlainWords(ask: string, sent: ReadonlySet<string>): string {
  const isSent = (name: string) => sent.has(normaliseName(name));
  const plain = IDIOMS.reduce((text, [idiom, meaning]) => text.replace(idiom, meaning), ask);
  // The agent opened `orders` to learn about `orders.net_total`.
  return plain.replace(QUALIFIED, (whole, parent: string, part: string) =>
    isSent(parent) && !isSent(whole) ? `"${part}" in ${parent}` : whole,
  );
}

type Expected = "person" | "time" | "count" | "yes_or_no";

/** The sort of answer that is called for. `grammar` is an ask's words, without its names. */
function expectedBy(grammar: string): Expected | null {
  if (/\bwhom?\b/.test(grammar)) return "person";
  if (/\bwhen\b|\bwhat time\b/.test(grammar)) return "time";
  if (/\bhow many\b/.test(grammar)) return "count";
  const isYesOrNo = /^(is|are|was|were|does|do|did|has|have)\b|\b(if|whether)\b/.test(grammar);
  return isYesOrNo ? "yes_or_no" : null;
}

/** A record says what is, and not what was, will or should be. */
const NOT_THE_PRESENT = /\b(will|should|would|might)\b(?! (you|like)\b)|\bwhat (was|were|did)\b/;
/** "Is X up?" and "Who is on X?" want something that no noun names. "Who is X?" does not. */
const ALL_GRAMMAR = /^(is|are|was|were)\b(?! there).*|\bwho (?!(is|s)$).*/;

/** What an ask wants by its grammar alone: "Where is X?". "When was X made?" has a word for it. */
function impliedWants(grammar: string, hasOwnWords: boolean): string[] {
  const wordings = hasOwnWords
    ? [/\bwhere\b/, NOT_THE_PRESENT]
    : [/\b(where|when|how|whose|which)\b/, NOT_THE_PRESENT, ALL_GRAMMAR];
  return wordings.flatMap((wording) => wording.exec(grammar)?.[0] ?? []);
}
