import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import { splitWords } from "@/lib/language/words";
import type { ReadCall } from "@/lib/model/reading";
import { extend } from "@/lib/util/collections";
import { canonicalJson, isJsonObject, type Json } from "@/lib/util/json";
import { remembering } from "@/lib/util/text";

const POSITION =
  /^(offset|skip|start(_?(at|index))?|page(_?(number|token))?|after|\w*cursor|(next|continuation)_?(page_?)?token)$/i;
const PAGE_SIZE = /^(limit|take|first|page_?size|per_?page|max_?(results|length))$/i;
/** Pasted documents are compared by their start. */
const WORDS_REACH = 1_000;
const MAX_VALUES = 200;

/** A call, with what it asked for in forms that can be compared. */
export interface Request extends ReadCall {
  /** Its place in the conversation. */
  index: number;
  /** Every argument, as one text. Null for a log that keeps no values. */
  exact: string | null;
  /** Each word of each argument, with the argument's name. Paging is left out. Few calls need it. */
  terms(): ReadonlySet<string>;
  /** The arguments' values, in lower case. Paging is left out. */
  values: string[];
  /** Which page it asks for. Empty for the first, or where nothing says. */
  page: string;
  effect: "reads" | "writes" | "unknown";
  bytes: number;
}

type Leaf = [name: string, value: string];

export function leavesOf(value: Json, name = "", found: Leaf[] = []): Leaf[] {
  if (found.length >= MAX_VALUES || value === null) return found;
  if (Array.isArray(value)) for (const item of value) leavesOf(item, name, found);
  else if (isJsonObject(value))
    for (const key of Object.keys(value)) leavesOf(value[key] ?? null, key, found);
  else found.push([name, String(value).slice(0, WORDS_REACH)]);
  return found;
}

/** A shape-only log lists conditions such as {field, operator}. */
function conditionsOf(filters: Json): Leaf[] {
  return [filters].flat().flatMap((condition): Leaf[] => {
    if (!isJsonObject(condition) || typeof condition.field !== "string") return leavesOf(condition);
    return [
      [condition.field, canonicalJson([condition.operator ?? "eq", condition.value ?? null])],
    ];
  });
}

function effectOf(tool: string): Request["effect"] {
  const { action } = readToolName(tool);
  if (action === "read") return "reads";
  return isWrite(action) ? "writes" : "unknown";
}

/** 2 GB, or 24 days in milliseconds. No call is really so large or slow, and no sum of these overflows. */
const MOST = 2 ** 31 - 1;
/** The database refuses to divide a number that is next to nothing. */
const LEAST = 1e-6;

/** A size or a duration that a call states, within what can be stored and added up. */
export function bounded(amount: number): number {
  return amount >= LEAST ? Math.min(amount, MOST) : 0;
}

const isPaging = remembering((name) => POSITION.test(name) || PAGE_SIZE.test(name));

function termsOf(leaves: readonly Leaf[]): Set<string> {
  const terms = new Set<string>();
  for (const [name, value] of leaves) {
    if (!isPaging(name)) for (const word of splitWords(value)) terms.add(`${name} ${word}`);
  }
  return terms;
}

export function asRequest(call: ReadCall, index: number): Request {
  const given = leavesOf(call.arguments);
  const all = call.filters === null ? given : [...given, ...conditionsOf(call.filters)];
  const positions = all.filter(([name]) => isPaging(name) && POSITION.test(name));
  let terms: Set<string> | undefined;
  return extend(call, {
    index,
    exact: call.arguments === null ? null : canonicalJson(call.arguments),
    terms: () => (terms ??= termsOf(all)),
    values: given.filter(([name]) => !isPaging(name)).map(([, value]) => value.toLowerCase()),
    page: positions.map(([, value]) => value).join(" "),
    effect: effectOf(call.tool),
    bytes: bounded(call.shape?.bytes ?? Buffer.byteLength(call.reading.text)),
  });
}

export const failed = ({ reading }: ReadCall) => reading.gave === "error";

export function sharedTerms(a: Request, b: Request): number {
  return [...a.terms()].filter((term) => b.terms().has(term)).length;
}

export function sameQuery(a: Request, b: Request): boolean {
  return a.terms().size === b.terms().size && sharedTerms(a, b) === a.terms().size;
}
