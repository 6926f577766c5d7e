import { stemmer } from "stemmer";
import type { Json } from "@/lib/util/json";
import { remembering, searchTerms } from "@/lib/util/text";

/** How much of one payload is read, so that a 5 MB response costs what a small one does. */
const CHARACTERS_READ = 32_000;

/** The share of words or values from which two texts count as the same. */
export const MOST = 0.6;

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been but by can could did do does for from get give
  had has have help how i if in into is it its just know like me my need no not of on one or our
  please s should show so some t tell than that the their them then there these they this those to
  us user want wants was we were what when where which who why will with would you your`.split(
    /\s+/,
  ),
);

const MARKUP = /<\/?\w+>/g;
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}_.@/-]*/gu;
const NAME_LIKE = /\p{N}|[_.@/]|\p{Ll}\p{Lu}/u;
/** Dates, small numbers and round ones turn up in unrelated calls by chance. */
const COMMONPLACE = /^(?:.{1,3}|\d{4}-\d\d-\d\d.*|\d{4}|\d+000|\d+\.\d{1,2})$/;

/** The start of a payload's values, without the keys and tags that every call of a tool shares. */
export function textOf(payload: Json): string {
  const pending: Json[] = [payload];
  let text = "";
  for (const value of pending) {
    if (text.length >= CHARACTERS_READ) break;
    if (typeof value !== "object") text += `${String(value).slice(0, CHARACTERS_READ)}\n`;
    else if (value !== null) {
      const children = Array.isArray(value) ? value : Object.values(value);
      for (const child of children.slice(0, CHARACTERS_READ - pending.length)) pending.push(child);
    }
  }
  return text.slice(0, CHARACTERS_READ).replace(MARKUP, " ");
}

/** Ids, paths, addresses and names in code style: what two calls seldom share by chance. */
export function valuesIn(text: string): Set<string> {
  const values = new Set<string>();
  for (const found of text.match(TOKEN) ?? []) {
    const token = withoutEndPunctuation(found);
    if (NAME_LIKE.test(token) && !COMMONPLACE.test(token)) values.add(token.toLowerCase());
  }
  return values;
}

function withoutEndPunctuation(token: string): string {
  let end = token.length;
  while ("./-".includes(token.charAt(end - 1))) end -= 1;
  return token.slice(0, end);
}

const stemOfWord = remembering(stemmer);
/** A number has no other form, and would only crowd out the words that are remembered. */
const stemOf = (term: string) => (/\d$/.test(term) ? term : stemOfWord(term));

/** The stems of the words that carry meaning. */
export function wordsIn(text: string): Set<string> {
  const terms = searchTerms(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));
  return new Set(terms.filter((term) => !STOP_WORDS.has(term)).map(stemOf));
}

export function common(a: ReadonlySet<string>, b: ReadonlySet<string>): string[] {
  const [smaller, larger] = a.size <= b.size ? [a, b] : [b, a];
  return [...smaller].filter((item) => larger.has(item));
}

/** The share of the smaller set that the larger one holds too. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return common(a, b).length / Math.max(1, Math.min(a.size, b.size));
}
