import { type Strand, shareValues } from "./strands";
import { common, MOST, overlap, textOf, valuesIn, wordsIn } from "./tokens";

/** An ask that cannot be understood alone: it answers, objects or points back. */
const LEANS_BACK = new RegExp(
  [
    String.raw`^\W*(?:no|nope|not|yes|yeah|ok|okay|thanks|and|but|also|so|then|actually|wait|hmm)\b`,
    String.raw`^\W*(?:that|those|these|it|they|only|just|same|what about|how about)\b`,
    String.raw`^(?:\S+\s+){0,4}(?:it|its|them|their|those|that one|the (?:other|first|second|last) one)\b`,
    String.raw`\b(?:instead|try again|i meant|i said|i asked|wrong one|not what i)\b`,
  ].join("|"),
  "i",
);

/** An ask, with the part of it that names what it is about. */
export interface Ask {
  words: Set<string>;
  /** Its words that are names in code style, or that the agent passed to a tool. */
  subject: Set<string>;
  leansBack: boolean;
  strand: Strand;
}

export function askOf(strand: Strand): Ask | null {
  if (strand.ask === null) return null;
  const text = textOf(strand.ask);
  const words = wordsIn(text);
  const named = wordsIn([...valuesIn(text)].join(" "));
  const subject = new Set([...common(words, named), ...common(words, strand.clues.argumentWords)]);
  return { words, subject, leansBack: LEANS_BACK.test(text), strand };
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

/** Whether the later ask is only about things that the earlier one's responses brought up. */
function drillsDown(earlier: Ask, later: Ask): boolean {
  const fresh = ownSubject(later, earlier);
  return fresh.size > 0 && without(fresh, earlier.strand.clues.shownWords).size === 0;
}

function shareTemplate(a: Ask, b: Ask): boolean {
  const [restA, restB] = [without(a.words, a.subject), without(b.words, b.subject)];
  return restA.size + restB.size === 0 || overlap(restA, restB) >= MOST;
}

export type AskRelation = "rewording" | "follow-up" | "unrelated" | "rival";

export function relateAsks(earlier: Ask, later: Ask): AskRelation {
  const [a, b] = [earlier.strand, later.strand];
  const swapped = swapSubject(earlier, later);
  // A user who has moved on does not return to the earlier ask word for word.
  const resumed = a.askCount > 1 && a.last > b.first;
  const alternate = resumed && b.askCount > 1;

  const likeness = overlap(earlier.words, later.words);
  if (likeness >= (alternate ? 1 : MOST)) return swapped ? "rival" : "rewording";
  if (alternate) return "rival";
  if (later.leansBack && !resumed) return "follow-up";
  if (swapped) {
    return drillsDown(earlier, later) && !shareTemplate(earlier, later) ? "follow-up" : "rival";
  }

  if (overlap(a.clues.servers, b.clues.servers) === 0) return "unrelated";
  const sameSubject = overlap(earlier.subject, later.subject) >= MOST;
  const sameArguments = overlap(a.clues.argumentWords, b.clues.argumentWords) >= MOST;
  const namesNothingNew = ownSubject(later, earlier).size === 0;
  const carriesOn = namesNothingNew && (sameArguments || shareValues(a.clues, b.clues));
  return sameSubject || carriesOn || drillsDown(earlier, later) ? "follow-up" : "unrelated";
}
