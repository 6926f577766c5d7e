import { type LookUp, type Name, type Phrase, readLookUp } from "@/lib/language/look-up";
import { splitWords } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { ReadCall } from "@/lib/model/reading";
import { type Answer, answerAsAWhole, answerTo } from "./answers";
import { sentValues } from "./arguments";
import { narrow, narrowByPhrase } from "./narrowing";
import { type Sighting, sightingsOf, spells } from "./sightings";

/** One ask, the thing that it names, and what the calls showed of it. */
export interface Finding {
  lookUp: LookUp;
  subject: Name;
  sighting: Sighting;
  answers: Answer[];
}

/** Longer than this is a brief, and no single look-up. */
const MAX_LOOK_UP_LENGTH = 400;
const ONLY_THANKS = /^(\W*(thanks|thank you|great|perfect|ok|okay|cool|got it))+\W*$/i;

/** Null when some ask is no look-up. A follow-up with no name ("Who owns it?") keeps the last. */
export function lookUpsIn(calls: readonly ReadCall[]): LookUp[] | null {
  const asks = asksOf(calls);
  if (asks.some((ask) => ask.length > MAX_LOOK_UP_LENGTH)) return null;
  const sent = new Set(calls.flatMap(sentValues).map((value) => value.normalised));
  const lookUps: LookUp[] = [];
  for (const ask of asks) {
    if (ask.length < 40 && ONLY_THANKS.test(ask)) continue;
    const lookUp = readLookUp(ask, sent);
    const refersBack = lookUp.names.length === 0 && lookUp.phrases.length > 0;
    lookUps.push(refersBack ? { ...lookUp, names: lookUps.at(-1)?.names ?? [] } : lookUp);
  }
  return lookUps;
}

const MAX_NAMES = 4;

/** In "net_total in orders" and "the status of INV-9 for Acme", only the first is asked about. */
function possibleSubjects(names: Name[]): Name[] {
  const parts = names.filter(({ kind }) => kind === "column" || kind === "field");
  if (parts.length > 0) return parts;
  const things = names.filter(({ isPlace }) => !isPlace);
  if (things.length === 0) return names.slice(0, 1);
  return things.filter(({ mayBeScope }, index) => index === 0 || !mayBeScope);
}

/** Tries each name as the subject, and keeps the one that leaves least unanswered. */
export function examine(lookUp: LookUp, calls: readonly ReadCall[]): Finding | null {
  if (lookUp.names.length > MAX_NAMES) return null;
  const findings = possibleSubjects(lookUp.names).flatMap((subject): Finding[] => {
    const sightings = sightingsOf(subject, calls, lookUp.names.length > 1);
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
  return [answerAsAWhole(lookUp, sightings)];
}
