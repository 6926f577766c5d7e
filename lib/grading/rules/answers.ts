import { isAttribute } from "@/lib/grading/language/attributes";
import { isKind } from "@/lib/grading/language/kinds";
import { type LookUp, type Name, type Phrase, phraseOf } from "@/lib/grading/language/look-up";
import { readToolName } from "@/lib/grading/language/tool-names";
import { stem } from "@/lib/grading/language/words";
import { type JsonObject, stringifyJson } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { sentValues, unaskedFilters } from "./arguments";
import { type Field, fieldsFor, fieldsOf, hasNearAnswer, isBlank, substanceOf } from "./fields";
import { listIn } from "./lists";
import type { Sighting } from "./sightings";

/** How one thing that the ask wants of its subject turned out. */
export type Answer =
  | { state: "given" | "blank"; wanted: string; sighting: Sighting; field: Field | null }
  | { state: "absent"; wanted: string };

export function answerTo(phrase: Phrase, sightings: Sighting[], lookUp: LookUp): Answer {
  const answers = sightings.map((sighting): Answer => {
    const wanted = phrase.text;
    const held = sighting.records.map((record) => fieldsFor(phrase, fieldsOf(record), lookUp));
    const filled = held.map((fields) => fields.find((field) => !isBlank(field.value)));
    // Two people of one name have two addresses, and the user wanted one.
    const values = new Set(filled.map((field) => stringifyJson(field?.value ?? null)));
    if (filled.every(Boolean) && values.size === 1)
      return { state: "given", wanted, sighting, field: filled[0] ?? null };
    const field = held[0]?.[0];
    if (field && !filled.some(Boolean) && held.every((fields) => fields.length > 0)) {
      const isMadeUpFor = sighting.records.some((record) => hasNearAnswer(field, fieldsOf(record)));
      return isMadeUpFor
        ? { state: "absent", wanted }
        : { state: "blank", wanted, sighting, field };
    }
    const isToolsJob = held.flat().length === 0 && isJobOfTool(phrase, sighting, lookUp);
    return isToolsJob
      ? { state: "given", wanted, sighting, field: null }
      : { state: "absent", wanted };
  });
  const best = (state: Answer["state"]) => answers.findLast((answer) => answer.state === state);
  return best("given") ?? best("blank") ?? { state: "absent", wanted: phrase.text };
}

const SAYS_NOTHING_NEW = /^(description|status|state)$/i;

/** `get_lineage` gives lineage, under whatever keys. `get_owner` still has to show an owner. */
function isJobOfTool(phrase: Phrase, { call, records }: Sighting, lookUp: LookUp): boolean {
  const nouns = readToolName(call.tool).nouns.map(stem);
  const sent = sentValues(call).map(({ normalised }) => normalised);
  const unsent = phrase.words.filter((word) => !sent.includes(word));
  const isNamedFor =
    unsent.length > 0 && unsent.every((word) => nouns.includes(stem(word)) && !isAttribute(word));
  if (!isNamedFor || (lookUp.expects !== null && lookUp.expects !== "yes_or_no")) return false;
  if (unsent.some((word) => /[^su]s$/.test(word)) && mayBePartOfList(call, lookUp)) return false;
  const isNews = ({ key, value }: Field) =>
    !SAYS_NOTHING_NEW.test(key) && !sent.includes(String(value).toLowerCase());
  return records.every((record) => {
    const fields = fieldsOf(record);
    // Where there are lists, they are the answer, and `depth: 2` is not.
    const lists = fields.filter(({ value }) => Array.isArray(value));
    return substanceOf(lists.length > 0 ? lists : fields).some(isNews);
  });
}

function mayBePartOfList(call: ReadCall, { ask }: LookUp): boolean {
  const list = listIn(call);
  // An id that an earlier call gave stands for the name, and narrows nothing.
  const filters = unaskedFilters(call, ask).filter(({ key }) => !/id$/i.test(key));
  return !list?.isComplete || !list.obeysFilters || filters.length > 0;
}

const DESCRIPTION = phraseOf("description");

/** "Show me orders" and "Find my orders" are not answered by a table of that name. */
function mayWantTheRows({ ask, names, existenceOnly, wantsExplaining }: LookUp): boolean {
  const isPlural = ({ text, kind }: Name) =>
    kind === null && /s$/.test(text) && isKind(text.slice(0, -1));
  return names.some(isPlural) && (/\b(my|our)\b/i.test(ask) || !(existenceOnly || wantsExplaining));
}

/** For an ask that wants the thing itself: that it exists, or what there is to say about it. */
export function answerAsAWhole(lookUp: LookUp, sightings: Sighting[]): Answer {
  const wanted = "details";
  if (mayWantTheRows(lookUp)) return { state: "absent", wanted };
  const isEnough = (record: JsonObject) =>
    lookUp.existenceOnly || substanceOf(fieldsOf(record)).length > 0;
  const sighting = sightings.findLast(({ records }) => records.some(isEnough));
  const description = answerTo(DESCRIPTION, sightings, lookUp);
  if (!sighting) return description;
  // Its other fields may or may not have told the user what the thing is.
  const isUnexplained = lookUp.wantsExplaining && description.state === "blank";
  if (isUnexplained) return { state: "absent", wanted: DESCRIPTION.text };
  return { state: "given", wanted, sighting, field: null };
}
