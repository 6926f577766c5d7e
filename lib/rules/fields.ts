import type { LookUp, Name, Phrase } from "@/lib/language/look-up";
import { isKeyFor } from "@/lib/language/nouns";
import { splitWords, wordSet } from "@/lib/language/words";
import { isRedactionMark } from "@/lib/model/measurability";
import { isBlank } from "@/lib/responses/blanks";
import { isJsonObject, type Json, type JsonObject } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";

export interface Field {
  key: string;
  /** The words of its key, after those of the keys above it. */
  words: string[];
  value: Json;
}

const MAX_DEPTH = 3;
const MAX_KEYS = 200;
const MAX_KEY_LENGTH = 100;

const keyWords = remembering((key): readonly string[] => {
  const words = splitWords(key.slice(0, MAX_KEY_LENGTH)).join(" ");
  return words
    .replace(/\b(created|opened|reported) by\b/, "author")
    .replace(/\bduedate\b/, "due date")
    .replace(/\bowned by\b/, "owner")
    .replace(/\bassigned to\b/, "assignee")
    .split(" ");
});

/** Lists are not entered: the description of a column is not the table's. */
export function fieldsOf(
  record: JsonObject,
  above: string[] = [],
  depth = 1,
  found: Field[] = [],
): Field[] {
  for (const key of Object.keys(record).slice(0, MAX_KEYS)) {
    const value = record[key] ?? null;
    const words = [...above, ...keyWords(key)];
    found.push({ key, words, value });
    if (isJsonObject(value) && depth < MAX_DEPTH) fieldsOf(value, words, depth + 1, found);
  }
  return found;
}

/** Words that a key may add without changing what it holds: `owner_name`, `price_usd`. */
const NEUTRAL = wordSet(`
  id name names at by on is in date time datetime timestamp current total number value amount unit
  usd eur gbp cents c f celsius fahrenheit bytes text primary work full display list address last html
  web fields properties attributes data metadata details main profile contact info result
`);
const COUNTING = wordSet("count num n");
/** Words that a phrase may add likewise: "phone number", "last updated". */
const OPTIONAL = wordSet("number date time last name names still yet already");

const STATES = wordSet(`
  open closed resolved done fixed active pending paid shipped delivered cancelled canceled approved
  finished completed blocked running confirmed
`);
const AUTHORING = wordSet("created opened filed reported made raised submitted");

function wantedWords({ words }: Phrase, { expects }: LookUp): string[] {
  const needed = words.filter(
    (word, index) => !OPTIONAL.has(word) && !(word === "address" && words[index - 1] === "email"),
  );
  if (needed.length === 0) return words;
  return needed.map((word) => (expects === "person" && AUTHORING.has(word) ? "author" : word));
}

function isTime({ words, value }: Field): boolean {
  const isDated = typeof value === "string" && /^\d{4}-\d\d-\d\d|^\d\d?:\d\d/.test(value);
  return (
    isDated || words.some((word) => /^(at|date|time|datetime|timestamp|start|due)$/.test(word))
  );
}

/** A mask, or a description that only repeats the name: neither an answer nor a blank. */
function standsInForValue({ words, value }: Field, names: Name[]): boolean {
  if (typeof value !== "string") return false;
  const repeatsName = words.includes("description") && names.some(({ text }) => text === value);
  return repeatsName || isRedactionMark(value) || /^(\*{3,}$|(todo|tbd)\W+\w)/i.test(value);
}

/** `created_at` does not say who created it, and `comments: 3` does not show the comments. */
function suits(field: Field, wanted: string[], { expects, names }: LookUp): boolean {
  if (standsInForValue(field, names)) return false;
  // A parcel's address is where it is going, and not where it is.
  const isUnderWay = names.some(({ kind }) => /^(order|shipment|package|parcel)$/.test(kind ?? ""));
  if (isUnderWay && wanted.includes("where") && !field.words.includes("location")) return false;
  if (expects === "time") return isTime(field);
  if (expects === "person") return !isTime(field) && typeof field.value !== "boolean";
  if (expects === "count" || expects === "yes_or_no") return true;
  const wantsItems = wanted.some((word) => /[^su]s$/.test(word) && !isKeyFor(word, "price"));
  return !(wantsItems && /^\d+$/.test(typeof field.value === "object" ? "" : String(field.value)));
}

/** The fields that hold what the phrase asks for, and not merely something like it. */
export function fieldsFor(phrase: Phrase, fields: Field[], lookUp: LookUp): Field[] {
  const kinds = lookUp.names.map((name) => name.kind);
  const isHarmless = (word: string) =>
    NEUTRAL.has(word) || kinds.includes(word) || (lookUp.expects === "count" && COUNTING.has(word));
  const holding = (wanted: string[]) =>
    fields.filter(
      (field) =>
        wanted.every((word) => field.words.some((key) => isKeyFor(word, key))) &&
        field.words.every((key) => isHarmless(key) || wanted.some((word) => isKeyFor(word, key))) &&
        suits(field, wanted, lookUp),
    );

  const wanted = wantedWords(phrase, lookUp);
  const asksState = lookUp.expects === "yes_or_no" && wanted.every((word) => STATES.has(word));
  const found = [...holding(wanted), ...(asksState ? holding(["status"]) : [])];
  // A blank `description` is not made up for by a `comment`.
  const exact = found.filter((field) => wanted.every((word) => field.words.includes(word)));
  return exact.length > 0 && !asksState ? exact : found;
}

/** Whether a filled field is about the same matter, as `owner_team` is beside a blank `owner`. */
export function hasNearAnswer(blank: Field, fields: Field[]): boolean {
  const matter = blank.words.filter((word) => !NEUTRAL.has(word));
  const isNear = ({ words }: Field) =>
    matter.length > 0 && matter.every((word) => words.some((key) => isKeyFor(word, key)));
  return fields.some((field) => isNear(field) && !isBlank(field.value) && !isTime(field));
}

const BOOKKEEPING = wordSet(`
  id ids uuid guid urn key name title display full qualified slug number type kind object url uri
  link path score rank ok success found exists message job request query
`);

/** The filled fields that say something of a thing, beyond which thing it is. */
export function substanceOf(fields: Field[]): Field[] {
  return fields.filter(
    ({ words, value }) => !BOOKKEEPING.has(words.at(-1) ?? "") && !isBlank(value),
  );
}
