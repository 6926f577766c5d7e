import { secondPartOf } from "@/lib/grading/language/asks";
import { type LookUp, type Name, phraseOf } from "@/lib/grading/language/look-up";
import { readToolName } from "@/lib/grading/language/tool-names";
import { stem, wordSet } from "@/lib/grading/language/words";
import type { Ruling } from "@/lib/model/grade";
import type { JsonObject } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { isFreeText, sentValues, unaskedFilters } from "./arguments";
import { fieldsFor, fieldsOf, isBlank } from "./fields";
import { listIn } from "./lists";
import { inArguments, inOutput, pass, quoted } from "./ruling";
import { spells } from "./sightings";

const RECENCY = /\b(most recent|latest|newest|recent|last(?= \d))\b/i;
const PADDING = wordSet("most recent latest newest last one ones all each");
/** Whose things, or in which role, is more than a filter's value shows. */
const HAS_A_ROLE = /\b(my|mine|to me|by|about|with|to (?!see|know|list|get|find))\b/i;
const NEEDS_ARITHMETIC = /\b(total|sum)\b/i;
const MAX_ROWS_CHECKED = 20;

/** "3", in "the last 3 invoices" and "the 3 newest". */
function isCount({ text, kind, mayBeScope }: Name): boolean {
  return /^\d\d?$/.test(text) && kind === null && !mayBeScope;
}

/** Whether the call picked by each of the names, and filtered by nothing that the ask lacks. */
function sentJustTheAsk(call: ReadCall, names: Name[], ask: string): boolean {
  const filters = sentValues(call);
  return (
    !filters.some(isFreeText) &&
    names.every((name) => spells(filters, name)) &&
    unaskedFilters(call, ask).length === 0
  );
}

/** Whether every row has the words as its status, or has a filled field for them. */
function isInEachRow(words: string[], rows: JsonObject[], lookUp: LookUp): boolean {
  const phrase = phraseOf(words.join(" "));
  return rows.slice(0, MAX_ROWS_CHECKED).every((row) => {
    const status = row.status ?? row.state;
    if (typeof status === "string" && status.toLowerCase() === phrase.text) return true;
    // "Paid invoices" are not those with `paid: false`, nor "merged" ones those with some date.
    const isAdjective = /(ed|id|en|due)$/.test(phrase.text);
    const fields = isAdjective ? [] : fieldsFor(phrase, fieldsOf(row), lookUp);
    return fields.some(({ value }) => !isBlank(value) && typeof value !== "boolean");
  });
}

/** A look-up of a named thing's list ("the last 3 invoices for Acme"), answered by that list. */
export function listing(
  calls: readonly ReadCall[],
  lookUps: readonly LookUp[] | null,
): Ruling | null {
  const [lookUp, ...later] = lookUps ?? [];
  const call = calls.at(-1);
  if (!lookUp || !call || later.length > 0 || lookUp.expects !== null) return null;
  const { ask } = lookUp;
  const names = lookUp.names.filter((name) => !isCount(name));
  const owner = names.findLast(({ mayBeScope }) => mayBeScope);
  if (!owner || HAS_A_ROLE.test(ask) || NEEDS_ARITHMETIC.test(ask) || secondPartOf(ask))
    return null;
  const list = listIn(call);
  if (!list?.obeysFilters || !sentJustTheAsk(call, names, ask)) return null;

  const listed = readToolName(call.tool).nouns.map(stem);
  const isListed = (word: string) => listed.includes(stem(word));
  const asked = lookUp.phrases.map(({ words }) => words.filter((word) => !PADDING.has(word)));
  // `list_issue_comments` lists comments, and not issues.
  const things = asked.flat().find((word) => stem(word) === listed.at(-1));
  const wanted = asked.map((words) => words.filter((word) => !isListed(word)));
  if (!things || !wanted.every((words) => !words.length || isInEachRow(words, list.rows, lookUp))) {
    return null;
  }

  const count = Number(lookUp.names.find(isCount)?.text ?? 0);
  const hasTheRightRows = RECENCY.test(ask)
    ? list.isNewestFirst
    : list.isComplete && !/\b(last|most)\b/i.test(ask);
  if (!hasTheRightRows || list.rows.length < count) return null;
  return pass(
    "listed",
    `The user asked for the ${things} of ${quoted(owner.text)}, and ${call.tool} listed ${list.rows.length}.`,
    [
      inArguments(
        call,
        "Asked for that thing's list, with no other filter.",
        owner.text.split("/").at(-1) ?? null,
      ),
      inOutput(call, "The list that was asked for."),
    ],
    calls.slice(0, -1),
  );
}
