import { oncePer } from "@/lib/util/collections";
import { folded } from "@/lib/util/text";
import { isAttribute, isKind } from "./nouns";
import { actionOf } from "./verbs";
import { FUNCTION_WORDS } from "./words";

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  text: string;
  lower: string;
}

/** A word, or a whole identifier, path, address or URL, so that `orders` is not in `orders_v2`. */
const TOKEN = /[\p{L}\p{M}\p{N}]+(?:[_.\-/@:]{1,3}[\p{L}\p{M}\p{N}]+)*[+#]{0,2}/gu;
const QUOTED =
  /"[^"\n]{1,200}"|“[^”\n]{1,200}”|`[^`\n]{1,200}`|(?<!\w)['‘][^'’\n]{1,200}['’](?!\w)/g;

export const MAX_NAME_LENGTH = 200;

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: word, index }) => ({
    text: word,
    lower: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

/** Most names are like this, and need no taking apart. */
const PLAIN_WORDS = /^[a-z\d]+(?:(?: |[_.\-/@:]{1,3})[a-z\d]+)*$/i;

/** Equal for "Customer Orders", `customer_orders` and `customer-orders`. */
export function normaliseName(name: string): string {
  const words = PLAIN_WORDS.test(name)
    ? name.toLowerCase()
    : (folded(name).match(TOKEN) ?? []).join(" ");
  return words.includes("_") || words.includes("-") ? words.replace(/[_-]+/g, " ") : words;
}

/** The tokens that spell one name, and every normalised form in which a record might have it. */
export interface Naming extends Span {
  spellings: string[];
}

function isOrdinary({ lower }: Token): boolean {
  return FUNCTION_WORDS.has(lower) || isKind(lower) || isAttribute(lower) || lower === "id";
}

function isIdentifier({ text }: Token): boolean {
  return /[\d_./@]|\p{Ll}\p{Lu}|-.*-/u.test(text);
}

function quotedSpans(ask: string): Span[] {
  return [...ask.matchAll(QUOTED)].map(({ 0: quoted, index }) => ({
    start: index + 1,
    end: index + quoted.length - 1,
  }));
}

/** Runs of capitalised words. A sentence's first word has a capital for another reason. */
function capitalisedSpans(ask: string, tokens: Token[]): Span[] {
  const spans: Span[] = [];
  for (const token of tokens) {
    const startsSentence = /(^|[.?!:]\s|\n)\W*$/.test(
      ask.slice(Math.max(0, token.start - 4), token.start),
    );
    if (startsSentence || !/^\p{Lu}/u.test(token.text) || isIdentifier(token)) continue;
    const previous = spans.at(-1);
    if (previous && ask.slice(previous.end, token.start) === " ") previous.end = token.end;
    else if (!isOrdinary(token)) spans.push({ start: token.start, end: token.end });
  }
  return spans;
}

/** "margin", in "the margin column": an agent opens the table, and never sends that name. */
function partSpans(tokens: Token[]): Span[] {
  return tokens.filter(
    (token, index) =>
      tokens[index - 1]?.lower === "the" &&
      /^(column|field)$/.test(tokens[index + 1]?.lower ?? "") &&
      (tokens[index + 1]?.lower === "column" || !isOrdinary(token)),
  );
}

/** "general", in "a channel called general". */
function introducedSpans(tokens: Token[]): Span[] {
  return tokens.filter((token, index) => {
    const [before, after] = [tokens[index - 1]?.lower, tokens[index + 1]?.lower];
    const isOneWord = after === undefined || FUNCTION_WORDS.has(after);
    return (before === "named" || before === "called") && isOneWord && !isOrdinary(token);
  });
}

const MAX_NAME_WORDS = 12;

function firstWordOf(normalised: string): string {
  const end = normalised.indexOf(" ");
  return end < 0 ? normalised : normalised.slice(0, end);
}

const openingsOf = oncePer((sent: ReadonlySet<string>) => new Set([...sent].map(firstWordOf)));

/** Where the ask has, word for word, a value that the agent sent. */
function sentNamings(tokens: Token[], sent: ReadonlySet<string>): Naming[] {
  const words = tokens.map((token) => normaliseName(token.text));
  const openings = openingsOf(sent);
  return words.flatMap((opening, first) => {
    if (!openings.has(firstWordOf(opening))) return [];
    const found: Naming[] = [];
    let spelling = "";
    for (const [offset, word] of words.slice(first, first + MAX_NAME_WORDS).entries()) {
      spelling = offset === 0 ? word : `${spelling} ${word}`;
      if (!sent.has(spelling)) continue;
      // A search for "orders table owner" is a search for orders.
      const run = tokens.slice(first, first + offset + 1);
      const isProper = (token: Token) =>
        !isOrdinary(token) && (token.start > 0 || !actionOf(token.lower));
      const [from, to] = [run.find(isProper), run.findLast(isProper)];
      if (from && to) found.push({ start: from.start, end: to.end, spellings: [spelling] });
    }
    return found;
  });
}

/** The names in an ask: what it quotes, capitalises, writes as an identifier, or had looked up. */
export function namingsIn(ask: string, tokens: Token[], sent: ReadonlySet<string>): Naming[] {
  const written = [
    ...quotedSpans(ask),
    ...capitalisedSpans(ask, tokens),
    ...tokens.filter(isIdentifier),
    ...partSpans(tokens),
    ...introducedSpans(tokens),
  ];
  const candidates = [
    ...sentNamings(tokens, sent),
    ...written.map(({ start, end }): Naming => ({ start, end, spellings: [] })),
  ].sort((a, b) => a.start - b.start || b.end - a.end);

  const namings: Naming[] = [];
  for (const candidate of candidates) {
    const previous = namings.at(-1);
    if (!previous || candidate.start >= previous.end) namings.push(candidate);
    else if (candidate.end > previous.end)
      Object.assign(previous, { end: candidate.end, spellings: [] });
  }
  return namings.map((naming) => ({
    ...naming,
    spellings: [normaliseName(ask.slice(naming.start, naming.end)), ...naming.spellings],
  }));
}
