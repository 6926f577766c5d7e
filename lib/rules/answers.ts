import { isAttribute } from "@/lib/language/attributes";
import { isKind } from "@/lib/language/kinds";
import { type LookUp, type Name, type Phrase, phraseOf } from "@/lib/language/look-up";
import { isBlank } from "@/lib/responses/blanks";
import { roleOf } from "@/lib/responses/read-data";
import { type JsonObject, stringifyJson } from "@/lib/util/json";
import { sentValues } from "./arguments";
import { type Field, fieldsFor, fieldsOf, hasNearAnswer, substanceOf } from "./fields";
import { bearOut, contradicts, isRows, isWhole } from "./lists";
import type { Sighting } from "./sightings";
import { isSound } from "./soundness";

/** How one thing that the ask wants of its subject turned out. */
export type Answer =
  | { state: "given" | "blank"; wanted: string; sighting: Sighting; field: Field | null }
  | { state: "absent"; wanted: string };

function soundOnes(sightings: Sighting[]): Sighting[] {
  return sightings.filter(({ records, call }) => records.every((record) => isSound(record, call)));
}

/** A list has to be whole, and its rows have to be the thing's own. */
function isAllThere({ key, value }: Field, { call, shownAs }: Sighting): boolean {
  if (typeof value === "string") return call.reading.data !== null || !/^[-*•]|^\d+\. /.test(value);
  if (typeof value !== "object" || value === null) return true;
  if (!Array.isArray(value)) return !Object.values(value).some(Array.isArray);
  if (!isWhole(value, call, "record")) return false;
  if (!isRows(value)) return !value.some((item) => !isSound({ item }, call));
  if (!value.slice(0, 20).every((row) => isSound(row, call))) return false;
  if (shownAs === null && key !== "columns") return bearOut(value, call);
  return !value.some((row) => contradicts(row, sentValues(call)));
}

export function answerTo(phrase: Phrase, sightings: Sighting[], lookUp: LookUp): Answer {
  const wanted = phrase.text;
  const answers = soundOnes(sightings).map((sighting): Answer => {
    const held = sighting.records.map((record) => fieldsFor(phrase, fieldsOf(record), lookUp));
    const filled = held.map((fields) => fields.find((field) => !isBlank(field.value)));
    // Two people of one name have two addresses, and the user wanted one.
    const values = new Set(filled.map((field) => stringifyJson(field?.value ?? null)));
    const [given] = filled;
    if (given && values.size === 1 && isAllThere(given, sighting)) {
      return { state: "given", wanted, sighting, field: given };
    }
    const field = held[0]?.[0];
    const isBlankInEach = !filled.some(Boolean) && held.every((fields) => fields.length > 0);
    if (!field || !isBlankInEach) return { state: "absent", wanted };
    const isMadeUpFor = sighting.records.some((record) => hasNearAnswer(field, fieldsOf(record)));
    return isMadeUpFor ? { state: "absent", wanted } : { state: "blank", wanted, sighting, field };
  });
  const best = (state: Answer["state"]) => answers.findLast((answer) => answer.state === state);
  return best("given") ?? best("blank") ?? { state: "absent", wanted };
}

const DESCRIPTION = phraseOf("description");

/** "Show me orders" and "Find my orders" are not answered by a table of that name. */
function mayWantTheRows({ ask, names, existenceOnly, wantsExplaining }: LookUp): boolean {
  const isPlural = ({ text, kind }: Name) =>
    kind === null && /s$/.test(text) && isKind(text.slice(0, -1));
  return names.some(isPlural) && (/\b(my|our)\b/i.test(ask) || !(existenceOnly || wantsExplaining));
}

const FILE_NAME = /\.[a-z]{1,5}$/i;

/** A known attribute, or two plain facts. A document has to have its body. */
function tellsOfIt(record: JsonObject, { call, shownAs }: Sighting): boolean {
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
export function answerAsAWhole(lookUp: LookUp, all: Sighting[]): Answer {
  const wanted = "details";
  if (mayWantTheRows(lookUp)) return { state: "absent", wanted };
  const sightings = soundOnes(all.filter(({ shownAs }) => shownAs !== null));
  const wasOnlySought = lookUp.existenceOnly && !/\blook(ing)? up\b/i.test(lookUp.ask);
  const sighting = sightings.findLast(
    (each) =>
      (wasOnlySought && each.isListed) || each.records.some((record) => tellsOfIt(record, each)),
  );
  const description = answerTo(DESCRIPTION, sightings, lookUp);
  if (!sighting) {
    const columns = answerTo(phraseOf("columns"), all, lookUp);
    return lookUp.wantsExplaining && columns.state === "given" ? columns : description;
  }
  // Its other fields may or may not have told the user what the thing is.
  const isUnexplained = lookUp.wantsExplaining && description.state === "blank";
  if (isUnexplained) return { state: "absent", wanted: DESCRIPTION.text };
  return { state: "given", wanted, sighting, field: null };
}
