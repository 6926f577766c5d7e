import { FUNCTION_WORDS, splitWords, stem } from "@/lib/language/words";
import type { Call } from "@/lib/model/call";
import { GAP, withoutEchoes } from "@/lib/responses/request";
import { sentValues } from "@/lib/rules/arguments";
import { distinct } from "@/lib/util/collections";
import { printable, truncate } from "@/lib/util/text";

const MESSAGE_REACH = 600;
const MAX_WORDING = 120;

/** What SDKs and proxies put before the message itself. */
const WRAPPERS =
  /^(?:\W*(?:mcp error -?\d+|(?:input validation )?error(?: (?:executing|calling|processing|running) [^:]{1,80})?):\s*)+/i;

/** What differs from one occurrence of an error to the next. Wholes come before their parts. */
const PARTICULARS = [
  /\b[a-z][a-z+]{1,15}:\/\/\S*[^\s.,:;)'"]/gi,
  /[\w.+-]{1,64}@[\w.-]+\w/g,
  /(?<![\w/])(?:[A-Z]:\\|~?\/)[\w./\\-]*\w/g,
  /\b[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}\b|\b[a-f]{8,}\b/gi,
  /[#$€£]?[\w-]*\d(?:[\w-]|[.,:](?=\w))*/g,
];
const QUOTED = /"[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)'[^']*'(?!\w)/g;
const IDENTIFIER = /\b[a-z]+(?:[_.][a-z]+)+\b/g;

/** In an answer of JSON, the rest is structure. */
const MESSAGE_IN_JSON = /^\s*[[{].*?"(?:error|message|detail)": ?"((?:[^"\\]|\\.)+)/s;

/** A traceback names its exception last. Any other message says what happened first. */
function gistOf(given: string): string {
  const message = MESSAGE_IN_JSON.exec(given.slice(0, MESSAGE_REACH))?.[1] ?? given;
  const isTraceback = /^traceback \(most recent/im.test(message.slice(0, MESSAGE_REACH));
  if (isTraceback) return message.trimEnd().slice(-MESSAGE_REACH).split("\n").at(-1) ?? "";

  const text = message.trimStart().slice(0, MESSAGE_REACH).replace(WRAPPERS, "");
  const [firstLine = ""] = text.split("\n");
  return /\p{L}/u.test(firstLine) ? firstLine : text;
}

/** An error often repeats what it was sent, and a name in lower case looks like any other word. */
function namesSent(calls: readonly Call[]): string[] {
  const sent = calls.flatMap((call) => [
    ...sentValues(call).map((value) => value.text),
    call.customer ?? "",
    call.user ?? "",
  ]);
  return distinct(sent).sort((a, b) => b.length - a.length);
}

/** A message without its ids, numbers and names. `keepsFields` spares the names of arguments. */
export function wordingOf(message: string, calls: readonly Call[], keepsFields = false): string {
  const masks = keepsFields ? PARTICULARS : [QUOTED, ...PARTICULARS, IDENTIFIER];
  const tools = new Set(calls.map((call) => call.tool));
  const masked = masks.reduce(
    (text, mask) => text.replace(mask, (found) => (tools.has(found) ? found : GAP)),
    gistOf(message),
  );
  const tidied = printable(withoutEchoes(masked, namesSent(calls))).replace(/…(?:[\s,]*…)+/g, GAP);
  return truncate(tidied.trim().replace(/\.$/, ""), MAX_WORDING);
}

/** The stems of the words that carry meaning, sorted. */
export function termsOf(text: string): string[] {
  const words = splitWords(text).filter((word) => !FUNCTION_WORDS.has(word) && word !== "not");
  return distinct(words.map(stem)).sort();
}
