import { pauseBetween, repeatsAsk, type Strand } from "./strands";
import {
  common,
  cosine,
  isSlight,
  MOST,
  overlap,
  textOf,
  valuesIn,
  type Weight,
  weigh,
  wordsIn,
} from "./tokens";

/** An ask that answers or objects to what came before. */
const REPLIES = new RegExp(
  [
    String.raw`^\W*(?:no|nope|yes|yeah|ok|okay|thanks|wait|hmm)[,.!]`,
    String.raw`^\W*(?:and|but|actually|that|same|what about|how about)\b`,
    String.raw`\b(?:try again|i meant|i said|i asked|wrong one|not what i)\b`,
  ].join("|"),
  "i",
);

/** An ask that may point back, unless it names a subject of its own: "What time is it in Oslo?" */
const POINTS_BACK = new RegExp(
  [
    String.raw`^\W*(?:not|then|those|these|they|only|just)\b|\binstead\b`,
    String.raw`^(?:\S+\s+){0,4}(?:it|its|them|their|those|that one|the (?:other|first|second|last) one)\b`,
  ].join("|"),
  "i",
);

/** What a slight word weighs, where any other weighs 1. */
const SLIGHT = 0.15;
/** Asks this alike are rewordings, whatever was called. */
const NEARLY_ALL = 0.8;
/** Asks less alike than this are no rewordings, whatever was called. */
const SOME = 0.25;
/** Between the two, the mean likeness of the asks and of the work that makes a rewording. */
const ALIKE = 0.45;

/** An ask, with the part of it that names what it is about. */
export interface Ask {
  words: Set<string>;
  /** Its words that are names in code style, or that the agent passed to a tool. */
  subject: Set<string>;
  replies: boolean;
  pointsBack: boolean;
  strand: Strand;
}

export function askOf(strand: Strand): Ask | null {
  if (strand.ask === null) return null;
  const text = textOf(strand.ask);
  const words = wordsIn(text);
  const named = wordsIn([...valuesIn(text)].join(" "));
  const subject = new Set([...common(words, named), ...common(words, strand.clues.argumentWords)]);
  return {
    words,
    subject,
    replies: REPLIES.test(text),
    pointsBack: POINTS_BACK.test(text),
    strand,
  };
}

function without(words: ReadonlySet<string>, others: ReadonlySet<string>): Set<string> {
  return new Set([...words].filter((word) => !others.has(word)));
}

/** The words of an ask's subject that the other's calls never say. */
function ownSubject(ask: Ask, other: Ask): Set<string> {
  return without(ask.subject, other.strand.clues.saidWords);
}

/** "Who owns orders?" and "Who owns invoices?": where the asks differ, it is in the subject. */
function swapSubject(a: Ask, b: Ask): boolean {
  const [ownA, ownB] = [ownSubject(a, b).size, ownSubject(b, a).size];
  const differing = without(a.words, b.words).size + without(b.words, a.words).size;
  return ownA > 0 && ownB > 0 && (ownA + ownB) / differing >= MOST;
}

/** The same, where the tools speak another language: one word differs, and the arguments with it. */
function swapWord(a: Ask, b: Ask): boolean {
  const inOrder = ({ words }: Ask) => [...words].filter((word) => !isSlight(word));
  const [wordsA, wordsB] = [inOrder(a), inOrder(b)];
  const differing = wordsA.filter((word, place) => word !== wordsB[place]);
  const hasOwnArguments = (one: Ask, other: Ask) =>
    without(one.strand.clues.argumentWords, other.strand.clues.saidWords).size > 0;
  return (
    wordsA.length === wordsB.length &&
    differing.length === 1 &&
    common(a.subject, b.subject).length === 0 &&
    hasOwnArguments(a, b) &&
    hasOwnArguments(b, a)
  );
}

/** Whether the later ask is only about things that the earlier one's responses brought up. */
function drillsDown(earlier: Ask, later: Ask): boolean {
  const fresh = ownSubject(later, earlier);
  return fresh.size > 0 && without(fresh, earlier.strand.clues.shownWords).size === 0;
}

function usesWhatCameUp({ clues }: Strand, { clues: { argumentWords } }: Strand): boolean {
  return overlap(argumentWords, clues.saidWords) + overlap(argumentWords, clues.shownWords) > 0;
}

function shareTemplate(a: Ask, b: Ask): boolean {
  const [restA, restB] = [without(a.words, a.subject), without(b.words, b.subject)];
  return restA.size + restB.size === 0 || overlap(restA, restB) >= MOST;
}

/** How alike the asks are, and how alike what the agent did about them. Each is from 0 to 1. */
function compare(a: Ask, b: Ask, rarity: Weight) {
  const isSubject = (word: string) => a.subject.has(word) && b.subject.has(word);
  const weight = (word: string) => rarity(word) * (isSlight(word) && !isSubject(word) ? SLIGHT : 1);
  const inArguments = cosine(a.strand.clues.argumentWords, b.strand.clues.argumentWords, rarity);
  return {
    wording: cosine(a.words, b.words, weight),
    work: Math.max(inArguments, cosine(a.subject, b.subject, weight)),
  };
}

export type AskRelation = "rewording" | "follow-up" | "unrelated" | "rival";

/** `rarity` is low for the words that the sitting's other strands use too. */
export function relateAsks(earlier: Ask, later: Ask, rarity: Weight): AskRelation {
  const [a, b] = [earlier.strand, later.strand];
  const swapped = swapSubject(earlier, later);
  // A user who has moved on does not return to the earlier ask word for word.
  const resumed = repeatsAsk(a) && a.last > b.first;
  const paused = pauseBetween(a, b);
  const movedOn = paused && b.previousAsk !== a.ask;
  const { wording, work } = compare(earlier, later, rarity);

  if (resumed && repeatsAsk(b)) {
    return overlap(earlier.words, later.words) === 1 && !swapped ? "rewording" : "rival";
  }
  const isAlike = movedOn
    ? Math.min(wording, work) >= MOST
    : wording >= SOME && (wording + work) / 2 >= ALIKE;
  if (isAlike || wording >= NEARLY_ALL) {
    return swapped || swapWord(earlier, later) ? "rival" : "rewording";
  }
  if (movedOn) return swapped ? "rival" : "unrelated";

  const namesNothingNew = ownSubject(later, earlier).size === 0;
  const pointsBack = later.pointsBack && namesNothingNew && usesWhatCameUp(a, b);
  if (!resumed && (later.replies || pointsBack)) return "follow-up";
  if (swapped && (paused || !drillsDown(earlier, later) || shareTemplate(earlier, later))) {
    return "rival";
  }
  // One user's unrelated asks draw on the same files and tables, so that alone must come promptly.
  if (paused || resumed || overlap(a.clues.servers, b.clues.servers) === 0) return "unrelated";
  const pursued = weigh(common(earlier.subject, b.clues.argumentWords), rarity);
  const carriesOn = namesNothingNew && pursued > MOST * weigh(earlier.subject, rarity);
  return carriesOn || drillsDown(earlier, later) ? "follow-up" : "unrelated";
}
