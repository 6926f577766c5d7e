import { type LookUp, type Name, type Phrase, readLookUp } from "@/lib/language/look-up";
import { splitWords } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { ReadCall } from "@/lib/model/reading";
import { getOrMake } from "@/lib/util/collections";
import { type Answer, answerAsAWhole, answerTo } from "./answers";
import { sentValues } from "./arguments";
import { type Hit, hitFinder, narrow, narrowByPhrase, waysToSend } from "./hits";

/** The thing that an ask names, and what the calls showed of it. */
export interface Finding {
  subject: Name;
  hit: Hit;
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
  if (names.length > MAX_NAMES) return [];
  const parts = names.filter(({ kind }) => kind === "column" || kind === "field");
  if (parts.length > 0) return parts;
  const things = names.filter(({ isPlace }) => !isPlace);
  if (things.length === 0) return names.slice(0, 1);
  return things.filter(({ mayBeScope }, index) => index === 0 || !mayBeScope);
}

/** What the calls show of a conversation's look-ups. Nothing is worked out before it is asked for. */
export interface Findings {
  isFound(lookUp: LookUp): boolean;
  /** Tries each name as the subject, and keeps the one that leaves least unanswered. */
  of(lookUp: LookUp): Finding | null;
}

export function findingsIn(calls: readonly ReadCall[]): Findings {
  let findHits: ReturnType<typeof hitFinder> | undefined;
  const hitsByName = new Map<string, Hit[]>();
  const byMeaning = new Map<string, Finding | null>();

  function hitsOf(subject: Name, { names }: LookUp): Hit[] {
    const hasParent = names.length > 1;
    return getOrMake(hitsByName, JSON.stringify([subject, hasParent]), () => {
      findHits ??= hitFinder(calls);
      return findHits(subject, hasParent);
    });
  }

  function examine(lookUp: LookUp): Finding | null {
    const findings = possibleSubjects(lookUp.names).flatMap((subject): Finding[] => {
      const hits = hitsOf(subject, lookUp);
      const hit = hits.findLast(({ shownAs }) => shownAs !== null) ?? hits.at(-1);
      return hit ? [{ subject, hit, answers: answersOf(lookUp, subject, hits) }] : [];
    });
    const unanswered = ({ answers }: Finding) =>
      answers.filter(({ state }) => state === "absent").length;
    return findings.sort((a, b) => unanswered(a) - unanswered(b))[0] ?? null;
  }

  return {
    isFound: (lookUp) =>
      possibleSubjects(lookUp.names).some((name) => hitsOf(name, lookUp).length > 0),
    // Asks that differ only in their wording have one finding.
    of: (lookUp) =>
      getOrMake(byMeaning, JSON.stringify({ ...lookUp, ask: "" }), () => examine(lookUp)),
  };
}

function answersOf(lookUp: LookUp, subject: Name, all: Hit[]): Answer[] {
  // Each other name narrows which thing is meant, so only records that bear it out are used.
  let hits = all;
  for (const name of lookUp.names.filter((other) => other !== subject)) {
    hits = narrow(hits, splitWords(name.text), name.mayBeScope ? waysToSend(name) : []);
    if (hits.length === 0) return [{ state: "absent", wanted: name.text }];
  }
  const wanted: Phrase[] = [];
  for (const phrase of lookUp.phrases) {
    const narrowed = narrowByPhrase(hits, phrase);
    if (narrowed.length > 0) hits = narrowed;
    else wanted.push(phrase);
  }
  if (wanted.length > 0) return wanted.map((phrase) => answerTo(phrase, hits, lookUp));
  return [answerAsAWhole(lookUp, hits)];
}
