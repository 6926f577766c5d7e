import type { Name } from "@/lib/grading/language/look-up";
import { splitWords, stem } from "@/lib/grading/language/words";
import type { Json } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { isFreeText, sentValues } from "./arguments";
import type { ShownRecord } from "./records";

const NOTICE_KEY = /^(note|notice|message|msg|hint|warning|reason|ok|success)$/i;
const JOB_KEY = /^(job|task|request|operation|query)_?id$/i;

const SEARCH_KEY = /^(items|data|records|entries|assets|total\w*|count|took\w*|page|limit)$/i;
const UNDER_WAY = /^(queued|pending|accepted|running|processing)$/i;

/** The name said back, with no more than a notice, a search's results or a promise of some. */
export function isReceipt({ fields, names, isListed }: ShownRecord, call: ReadCall): boolean {
  const sent = sentValues(call);
  if (isListed) return sent.some(({ text }) => text === call.reading.text.trim());

  const namesAJob = "name" in fields && Object.keys(fields).some((key) => JOB_KEY.test(key));
  if (namesAJob && UNDER_WAY.test(scalarText(fields.status))) return true;
  const wasSearched = sent.some((value) => isFreeText(value) && names.includes(value.text));
  return Object.entries(fields).every(
    ([key, value]) =>
      names.includes(scalarText(value)) ||
      NOTICE_KEY.test(key) ||
      (wasSearched && SEARCH_KEY.test(key)) ||
      (/^(result|data)$/.test(key) && !value),
  );
}

/** A column, or the company on a contact, that has the name of the thing that was asked for. */
export function isMerePart(
  { key, isPart, isListed }: ShownRecord,
  name: Name,
  hasParent: boolean,
): boolean {
  const isOfItsKind = name.kind !== null && splitWords(key).map(stem).includes(stem(name.kind));
  if (isOfItsKind || hasParent) return false;
  return /^(columns|fields)$/i.test(key) || (isPart && !isListed);
}

function scalarText(value: Json | undefined): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** PAY-12 came back, and PAY-13 was asked for. */
export function hasSiblingName({ names }: ShownRecord, name: Name): boolean {
  const shapeOf = (text: string) => text.replace(/\d/g, "0");
  return names.some((shown) => shown !== name.text && shapeOf(shown) === shapeOf(name.text));
}
