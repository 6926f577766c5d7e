import { type LookUp, type Name, type Phrase, phraseOf } from "@/lib/language/look-up";
import { isAttribute, isKind } from "@/lib/language/nouns";
import { isBlank } from "@/lib/responses/blanks";
import { roleOf } from "@/lib/responses/read-data";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { sentValues } from "./arguments";
import { type Field, fieldsFor, fieldsOf, hasNearAnswer, substanceOf } from "./fields";
import type { Hit } from "./hits";
import { bearOut, contradicts, isRows, isWhole } from "./lists";
import { isSound } from "./soundness";

/** How one thing that the ask wants of its subject turned out. */
export type Answer =
  | { state: "given" | "blank"; wanted: string; hit: Hit; field: Field | null }
  | { state: "absent"; wanted: string };

function isSoundHit({ records, call }: Hit): boolean {
  return records.every((record) => isSound(record, call));
}

/** A list has to be whole, and its rows have to be the thing's own. */
function isAllThere({ key, value }: Field, { call, shownAs }: Hit): boolean {
  if (typeof value === "string") return call.reading.data !== null || !/^[-*•]|^\d+\. /.test(value);
  if (typeof value !== "object" || value === null) return true;
  if (!Array.isArray(value)) return !Object.values(value).some(Array.isArray);
  if (!isWhole(value, call, "record")) return false;
  if (!isRows(value)) return !value.some((item) => !isSound({ item }, call));
  if (!value.slice(0, 20).every((row) => isSound(row, call))) return false;
  if (shownAs === null && key !== "columns") return bearOut(value, call);
  return !value.some((row) => contradicts(row, sentValues(call)));
}

/** The latest hit that gives it, or else the latest in which it is blank. */
export function answerTo(phrase: Phrase, hits: Hit[], lookUp: LookUp): Answer {
  const wanted = phrase.text;
  let blank: Answer | undefined;
  for (const hit of hits.toReversed()) {
    const held = hit.records.map((record) => fieldsFor(phrase, fieldsOf(record), lookUp));
    const filled = held.map((fields) => fields.find((field) => !isBlank(field.value)));
    const [given] = filled;
    if (given) {
      // Two people of one name have two addresses, and the user wanted one.
      const values = new Set(filled.map((field) => stringifyJson(field?.value ?? null)));
      if (values.size === 1 && isAllThere(given, hit) && isSoundHit(hit))
        return { state: "given", wanted, hit, field: given };
    }
    const field = held[0]?.[0];
    if (blank || !field || filled.some(Boolean) || held.some(({ length }) => length === 0))
      continue;
    const isMadeUpFor = hit.records.some((record) => hasNearAnswer(field, fieldsOf(record)));
    if (!isMadeUpFor && isSoundHit(hit)) blank = { state: "blank", wanted, hit, field };
  }
  return blank ?? { state: "absent", wanted };
}

const DESCRIPTION = phraseOf("description");

/** "Show me orders" and "Find my orders" are not answered by a table of that name. */
function mayWantTheRows({ names, saysMine, existenceOnly, wantsExplaining }: LookUp): boolean {
  const isPlural = ({ text, kind }: Name) =>
    kind === null && /s$/.test(text) && isKind(text.slice(0, -1));
  return names.some(isPlural) && (saysMine || !(existenceOnly || wantsExplaining));
}

const FILE_NAME = /\.[a-z]{1,5}$/i;

/** A known attribute, or two plain facts. A document has to have its body. */
function tellsOfIt(record: JsonObject, { call, shownAs }: Hit): boolean {
  const fields = fieldsOf(record);
  const bodies = fields.filter(({ key }) => /^(contents?|body|text|markdown|html)$/i.test(key));
  if (bodies.length > 0 || FILE_NAME.test(shownAs ?? "")) {
    return (
      call.reading.data !== null &&
      bodies.some(({ value }) => typeof value === "string" && !isBlank(value))
    );
  }
  const sent = sentValues(call).map(({ text }) => text);
  const facts = substanceOf(fields).filter(
    ({ key, value }) =>
      typeof value !== "object" && !sent.includes(String(value)) && roleOf(key) !== "request",
  );
  const isPlain = ({ value }: Field) => /^[ -~]{1,40}$/.test(String(value));
  return (
    facts.some(({ words }) => isAttribute(words.at(-1) ?? "")) || facts.filter(isPlain).length > 1
  );
}

/** For an ask that wants the thing itself: that it exists, or what there is to say about it. */
export function answerAsAWhole(lookUp: LookUp, all: Hit[]): Answer {
  const wanted = "details";
  if (mayWantTheRows(lookUp)) return { state: "absent", wanted };
  const hits = all.filter(({ shownAs }) => shownAs !== null);
  const wasOnlySought = lookUp.existenceOnly && !lookUp.saysLookUp;
  const hit = hits.findLast(
    (each) =>
      ((wasOnlySought && each.isListed) ||
        each.records.some((record) => tellsOfIt(record, each))) &&
      isSoundHit(each),
  );
  const description = () => answerTo(DESCRIPTION, hits, lookUp);
  if (!hit) {
    const columns = lookUp.wantsExplaining ? answerTo(phraseOf("columns"), all, lookUp) : null;
    return columns?.state === "given" ? columns : description();
  }
  // Its other fields may or may not have told the user what the thing is.
  const isUnexplained = lookUp.wantsExplaining && description().state === "blank";
  if (isUnexplained) return { state: "absent", wanted: DESCRIPTION.text };
  return { state: "given", wanted, hit, field: null };
}
