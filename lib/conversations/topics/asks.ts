import type { Strand } from "./strands";
import { common, overlap, textOf, valuesIn, wordsIn } from "./tokens";

/** Two asks that share this much of the shorter one's words say much the same. */
const ALIKE = 0.6;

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

/** "Who owns orders?" and "Who owns invoices?": each is about something that the other is not. */
function differInSubject(a: Ask, b: Ask): boolean {
  const hasOwnSubject = (ask: Ask, other: Ask) =>
    without(ask.subject, other.strand.clues.saidWords).size > 0;
  return hasOwnSubject(a, b) && hasOwnSubject(b, a);
}

function shareTemplate(a: Ask, b: Ask): boolean {
  return overlap(without(a.words, a.subject), without(b.words, b.subject)) >= ALIKE;
}

/** Whether the later ask is about something that the earlier one's responses brought up. */
function drillsDown(earlier: Ask, later: Ask): boolean {
  const fresh = without(later.subject, earlier.strand.clues.saidWords);
  return without(fresh, earlier.strand.clues.shownWords).size === 0;
}

export type AskRelation = "same" | "follows" | "unrelated" | "rival";

export function relateAsks(earlier: Ask, later: Ask): AskRelation {
  const alike = overlap(earlier.words, later.words) >= ALIKE;
  const differ = differInSubject(earlier, later);
  if (alike && !differ) return "same";

  // A user who has moved on does not repeat the earlier ask word for word.
  const resumed = earlier.strand.askCount > 1 && earlier.strand.last > later.strand.first;
  if (resumed) return "rival";
  if (later.leansBack) return "follows";
  if (differ)
    return drillsDown(earlier, later) && !shareTemplate(earlier, later) ? "follows" : "rival";

  const sameSubject = common(earlier.strand.clues.argumentWords, later.strand.clues.argumentWords);
  return sameSubject.length > 0 ? "follows" : "unrelated";
}
