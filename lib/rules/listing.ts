import { type LookUp, phraseOf } from "@/lib/language/look-up";
import { readToolName } from "@/lib/language/tool-names";
import { stem } from "@/lib/language/words";
import type { Ruling } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import { isBlank } from "@/lib/responses/blanks";
import { isJsonObject, type JsonObject } from "@/lib/util/json";
import { isFreeText, sentValues, unaskedFilters } from "./arguments";
import { fieldsFor, fieldsOf } from "./fields";
import { spells } from "./hits";
import { bearOut, isRows, isWhole } from "./lists";
import { inArguments, inOutput, pass, quoted } from "./ruling";
import { isSound } from "./soundness";

/** Whose things, in which role, or what they add up to, is more than a filter's value shows. */
const BEYOND_A_FILTER =
  /\b(my|mine|to me|by|about|with|to (?!see|know|list|get|find)|total|sum)\b/i;
const MAX_ROWS = 200;

/** Whether every row has the words as its status, or has a filled field for them. */
function isInEachRow(words: string[], rows: JsonObject[], lookUp: LookUp): boolean {
  const phrase = phraseOf(words.join(" "));
  return rows.every((row) => {
    const status = row.status ?? row.state;
    if (typeof status === "string" && status.toLowerCase() === phrase.text) return true;
    // "Paid invoices" are not those with `paid: false`, nor "merged" ones those with some date.
    const isAdjective = /(ed|id|en|due)$/.test(phrase.text);
    const fields = isAdjective ? [] : fieldsFor(phrase, fieldsOf(row), lookUp);
    return fields.some(({ value }) => !isBlank(value) && typeof value !== "boolean");
  });
}

/** A named thing's list ("the invoices for Acme"), answered by all of it and by nothing else. */
export function listing(calls: readonly ReadCall[], lookUps: readonly LookUp[]): Ruling | null {
  const [lookUp, ...later] = lookUps;
  const call = calls.at(-1);
  if (!lookUp || call?.reading.gave !== "data" || later.length > 0) return null;
  const { ask, names, expects } = lookUp;
  const owner = names.findLast(({ mayBeScope }) => mayBeScope);
  if (!owner || expects !== null || BEYOND_A_FILTER.test(ask)) return null;

  const filters = sentValues(call);
  const sentJustTheAsk =
    names.every((name) => spells(filters, name)) && unaskedFilters(call, ask).length === 0;
  if (filters.some(isFreeText) || !sentJustTheAsk) return null;

  const { data } = call.reading;
  const rows = (isJsonObject(data) ? Object.values(data) : [data]).find(isRows);
  if (!rows || rows.length > MAX_ROWS || !isWhole(rows, call, "answer")) return null;
  if (!bearOut(rows, call) || !rows.every((row) => isSound(row, call))) return null;

  const listed = readToolName(call.tool).nouns.map(stem);
  const asked = lookUp.phrases.map(({ words }) =>
    words.filter((word) => !/^(all|each|every)$/.test(word)),
  );
  // `list_issue_comments` lists comments, and not issues.
  const things = asked.flat().find((word) => stem(word) === listed.at(-1));
  const wanted = asked.map((words) => words.filter((word) => !listed.includes(stem(word))));
  if (!things || !wanted.every((words) => !words.length || isInEachRow(words, rows, lookUp))) {
    return null;
  }
  const sentName = owner.text.split("/").at(-1) ?? null;
  return pass(
    "listed",
    `The user asked for the ${things} of ${quoted(owner.text)}, and ${call.tool} listed all ${rows.length}.`,
    [
      inArguments(call, "Asked for that thing's list, with no other filter.", sentName),
      inOutput(call, "Every row belongs to it, and nothing points to a further page."),
    ],
    calls.slice(0, -1),
  );
}
