import { MAX_NAME_LENGTH, normaliseName } from "@/lib/language/naming";
import { splitWords } from "@/lib/language/words";
import type { Call } from "@/lib/model/call";
import { oncePer } from "@/lib/util/collections";
import { isJsonObject, type Json } from "@/lib/util/json";

/** One plain value among a call's arguments. */
export interface SentValue {
  key: string;
  text: string;
  normalised: string;
}

const PAGING_OR_FORMAT =
  /^(limit|offset|skip|take|first|size|count|k|n|top_?[kn]|(max|num)\w*|page(_?(size|token|number))?|per_?page|cursor|sort\w*|order_?by|direction|format|fields|include\w*|expand|verbose|timeout\w*)$/i;
const FREE_TEXT = /^(q|query|search\w*|text|term|keywords?|pattern|prompt|sql|jql)$/i;
const MAX_VALUES = 50;
const MAX_DEPTH = 4;

function valuesIn(value: Json, key: string, depth: number, found: SentValue[]): SentValue[] {
  if (value === null || value === "" || PAGING_OR_FORMAT.test(key)) return found;
  if (typeof value !== "object") {
    const text = String(value);
    found.push({ key, text, normalised: normaliseName(text.slice(0, MAX_NAME_LENGTH)) });
  } else if (depth >= MAX_DEPTH) found.push({ key, text: "", normalised: "" });
  else {
    for (const [inner, item] of Object.entries(value).slice(0, MAX_VALUES))
      valuesIn(item, Array.isArray(value) ? key : inner, depth + 1, found);
  }
  return found;
}

/** The values that say what a call is after. Paging and formatting are left out. */
export const sentValues = oncePer((call: Call): readonly SentValue[] =>
  valuesIn(call.arguments, "", 0, []),
);

const POSITION = /^(offset|skip|start_?(at|index)|after|cursor|page_?token)$/i;

/** Whether the call asked for a page past the first. */
export function asksLaterPage({ arguments: sent }: Call): boolean {
  return Object.entries(isJsonObject(sent) ? sent : {}).some(([key, value]) =>
    /^page(_?number)?$/i.test(key)
      ? Number(value) > 1
      : POSITION.test(key) && value && value !== "0",
  );
}

const PAGE_SIZE = /^(limit|take|first|size|count|top_?[kn]|max_?results|page_?size|per_?page)$/i;

export function pageSizeOf({ arguments: sent }: Call): number | null {
  const entries = Object.entries(isJsonObject(sent) ? sent : {});
  const size = entries.find(([key]) => PAGE_SIZE.test(key))?.[1];
  return typeof size === "number" ? size : null;
}

/** `type: "all"` narrows nothing. */
export function isWildcard({ text }: SentValue): boolean {
  return /^(all|any|\*)$/i.test(text);
}

/** The values that a call sent, though the ask does not say them. */
export function unaskedFilters(call: Call, ask: string): SentValue[] {
  const asked = splitWords(ask);
  const isAsked = ({ text }: SentValue) =>
    splitWords(text.slice(0, MAX_NAME_LENGTH)).every((word) => asked.includes(word));
  return sentValues(call).filter((value) => !isWildcard(value) && !isAsked(value));
}

/** A search may return anything near its words, whereas `id` or `city` picks one thing. */
export function isFreeText({ key }: SentValue): boolean {
  return FREE_TEXT.test(key);
}
