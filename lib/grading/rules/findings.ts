import { isAttribute } from "@/lib/grading/language/attributes";
import { isKind } from "@/lib/grading/language/kinds";
import { type LookUp, type Name, type Phrase, readLookUp } from "@/lib/grading/language/look-up";
import { readToolName } from "@/lib/grading/language/tool-names";
import { splitWords, stem, wordSet } from "@/lib/grading/language/words";
import { asksOf } from "@/lib/model/call";
import { type JsonObject, stringifyJson } from "@/lib/model/json";
import type { ReadCall } from "@/lib/model/reading";
import { sentValues } from "./arguments";
import { type Field, fieldsFor, fieldsOf, isBlank, substanceOf } from "./fields";
import { type Sighting, sightingsOf, spells, typeWordsOf } from "./sightings";

/** How one thing that the ask wants of its subject turned out. */
export type Answer =
  | { state: "given" | "blank"; wanted: string; sighting: Sighting; field: Field | null }
  | { state: "absent"; wanted: string };

/** One ask, the thing that it names, and what the calls showed of it. */
export interface Finding {
  lookUp: LookUp;
  subject: Name;
  sighting: Sighting;
  answers: Answer[];
}

const ONLY_THANKS = /^(\W*(thanks|thank you|great|perfect|ok|okay|cool|got it))+\W*$/i;

/** Null when some ask is no look-up. A follow-up with no name ("Who owns it?") keeps the last. */
export function lookUpsIn(calls: readonly ReadCall[]): LookUp[] | null {
  const sent = new Set(calls.flatMap(sentValues).map((value) => value.normalised));
  const lookUps: LookUp[] = [];
  for (const ask of asksOf(calls)) {
    if (ask.length < 40 && ONLY_THANKS.test(ask)) continue;
    const lookUp = readLookUp(ask, sent);
    if (!lookUp) return null;
    const refersBack = lookUp.names.length === 0 && lookUp.phrases.length > 0;
    lookUps.push(refersBack ? { ...lookUp, names: lookUps.at(-1)?.names ?? [] } : lookUp);
  }
  return lookUps;
}

const MAX_NAMES = 4;

/** Tries each name as the subject, and keeps the one that leaves least unanswered. */
export function examine(lookUp: LookUp, calls: readonly ReadCall[]): Finding | null {
  if (lookUp.names.length > MAX_NAMES) return null;
  const findings = lookUp.names.flatMap((subject): Finding[] => {
    const sightings = sightingsOf(subject, calls);
    const sighting = sightings.findLast(({ shownAs }) => shownAs !== null) ?? sightings.at(-1);
    return sighting
      ? [{ lookUp, subject, sighting, answers: answersOf(lookUp, subject, sightings) }]
      : [];
  });
  const unanswered = ({ answers }: Finding) =>
    answers.filter(({ state }) => state === "absent").length;
  return findings.sort((a, b) => unanswered(a) - unanswered(b))[0] ?? null;
}

function answersOf(lookUp: LookUp, subject: Name, all: Sighting[]): Answer[] {
  // Each other name narrows which thing is meant, so only records that bear it out are used.
  let sightings = all;
  for (const name of lookUp.names.filter((other) => other !== subject)) {
    const isSent = ({ call }: Sighting) => name.mayBeScope && spells(sentValues(call), name);
    sightings = narrow(sightings, splitWords(name.text), isSent);
    if (sightings.length === 0) return [{ state: "absent", wanted: name.text }];
  }
  const wanted: Phrase[] = [];
  for (const phrase of lookUp.phrases) {
    const narrowed = narrowByPhrase(sightings, phrase);
    if (narrowed.length > 0) sightings = narrowed;
    else wanted.push(phrase);
  }
  if (wanted.length > 0) return wanted.map((phrase) => answerTo(phrase, sightings, lookUp));
  return [
    answerAsAWhole(
      lookUp,
      sightings.filter(({ shownAs }) => shownAs !== null),
    ),
  ];
}

const RECORD_REACH = 20_000;

function narrow(
  sightings: Sighting[],
  words: string[],
  isSent: (sighting: Sighting) => boolean,
): Sighting[] {
  const hasWords = (text: string) =>
    ` ${splitWords(text).join(" ")} `.includes(` ${words.join(" ")} `);
  const bearsOut = (record: JsonObject) =>
    hasWords(stringifyJson(Object.values(record)).slice(0, RECORD_REACH));
  return sightings.flatMap((sighting) => {
    const { call } = sighting;
    if (isSent(sighting) || hasWords(`${call.server ?? ""} ${call.tool}`)) return [sighting];
    const records = sighting.records.filter(bearsOut);
    return records.length > 0 ? [{ ...sighting, records }] : [];
  });
}

const PLACES = wordSet(
  "catalog catalogue system crm workspace calendar drive schema environment data file",
);

/** The sightings that fit a phrase which says where the thing is, or what sort of thing. */
function narrowByPhrase(sightings: Sighting[], phrase: Phrase): Sighting[] {
  const isSent = (words: string[]) => (sighting: Sighting) =>
    sentValues(sighting.call).some(({ normalised }) => normalised === words.join(" "));
  if (phrase.mayBeScope) {
    const words = phrase.words.filter((word) => !PLACES.has(word) && !isKind(word));
    if (words.some(isAttribute)) return [];
    return words.length === 0 ? sightings : narrow(sightings, words, isSent(words));
  }
  if (!phrase.touchesName) return [];
  return sightings.filter(({ records }) =>
    records.every((record) => phrase.words.every((word) => typeWordsOf(record).includes(word))),
  );
}

function answerTo(phrase: Phrase, sightings: Sighting[], lookUp: LookUp): Answer {
  const answers = sightings.map((sighting): Answer => {
    const wanted = phrase.text;
    const held = sighting.records.map((record) => fieldsFor(phrase, fieldsOf(record), lookUp));
    const filled = held.map((fields) => fields.find((field) => !isBlank(field.value)));
    if (filled.every(Boolean))
      return { state: "given", wanted, sighting, field: filled[0] ?? null };
    if (!filled.some(Boolean) && held.every((fields) => fields.length > 0)) {
      return { state: "blank", wanted, sighting, field: held[0]?.[0] ?? null };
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
  const isNews = ({ key, value }: Field) =>
    !SAYS_NOTHING_NEW.test(key) && !sent.includes(String(value).toLowerCase());
  return records.every((record) => substanceOf(fieldsOf(record)).some(isNews));
}

const DESCRIPTION: Phrase = {
  text: "description",
  words: ["description"],
  mayBeScope: false,
  touchesName: false,
};

/** For an ask that wants the thing itself: that it exists, or what there is to say about it. */
function answerAsAWhole(lookUp: LookUp, sightings: Sighting[]): Answer {
  const wanted = "details";
  const isEnough = (record: JsonObject) =>
    lookUp.existenceOnly || substanceOf(fieldsOf(record)).length > 0;
  const sighting = sightings.findLast(({ records }) => records.some(isEnough));
  if (sighting) return { state: "given", wanted, sighting, field: null };
  return answerTo(DESCRIPTION, sightings, lookUp);
}
