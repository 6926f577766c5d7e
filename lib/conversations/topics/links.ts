import type { Call } from "@/lib/model/call";
import { distinct, sum } from "@/lib/model/collections";
import { askOf, relateAsks } from "./asks";
import type { Strand, Strands } from "./strands";
import { common, overlap } from "./tokens";

/** A reason to put two strands in one topic, or to keep them apart. */
export interface Link {
  earlier: Strand;
  later: Strand;
  /** "firm" rests on the asks or on values; "loose" only on likeness; "rival" forbids. */
  kind: "firm" | "loose" | "rival";
  likeness: number;
}

/** What a shared server, tool or session, or closeness in time, adds to wholly shared words. */
const HINT = 0.2;

type Rarity = (word: string) => number;

function rarityAmong(strands: readonly Strand[]): Rarity {
  const counts = new Map<string, number>();
  for (const { clues } of strands) {
    for (const word of clues.saidWords) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return (word) => 1 / (counts.get(word) ?? 1);
}

/** The share of the shorter strand's words that the other said or was shown, rare ones first. */
function sharedWords(a: Strand, b: Strand, rarity: Rarity): number {
  const [{ clues: short }, { clues: long }] =
    a.clues.saidWords.size <= b.clues.saidWords.size ? [a, b] : [b, a];
  const words = [...short.saidWords];
  const shared = words.filter((word) => long.saidWords.has(word) || long.shownWords.has(word));
  return sum(shared.map(rarity)) / Math.max(1, sum(words.map(rarity)));
}

function likenessOf(
  earlier: Strand,
  later: Strand,
  calls: readonly Call[],
  rarity: Rarity,
): number {
  const timeAt = (place: number) => calls[place]?.timestamp.getTime() ?? 0;
  const minutesApart = Math.max(0, timeAt(later.first) - timeAt(earlier.last)) / 60_000;
  const [a, b] = [earlier.clues, later.clues];
  const hints = [
    overlap(a.servers, b.servers),
    overlap(a.sessions, b.sessions),
    // A router's response names the tool that is called next.
    overlap(a.shownValues, b.tools),
    1 / (1 + minutesApart),
  ];
  return sharedWords(earlier, later, rarity) + HINT * sum(hints);
}

/** Whether most of the values that one strand uses are known to the other. */
function shareValues({ clues: a }: Strand, { clues: b }: Strand): boolean {
  const passedOn = common(a.shownValues, b.usedValues).length / Math.max(1, b.usedValues.size);
  return Math.max(passedOn, overlap(a.usedValues, b.usedValues)) >= 0.5;
}

export function linksBetween({ ofCall, neighbours }: Strands, calls: readonly Call[]): Link[] {
  const strands = distinct(ofCall);
  const rarity = rarityAmong(strands);
  const asks = new Map(strands.map((strand) => [strand, askOf(strand)]));

  function kindOf(earlier: Strand, later: Strand): Link["kind"] {
    const [a, b] = [asks.get(earlier), asks.get(later)];
    if (!a || !b) return shareValues(earlier, later) ? "firm" : "loose";
    const relation = relateAsks(a, b);
    if (relation === "rival") return "rival";
    return relation === "unrelated" ? "loose" : "firm";
  }

  return neighbours.map(([earlier, later]) => ({
    earlier,
    later,
    kind: kindOf(earlier, later),
    likeness: likenessOf(earlier, later, calls, rarity),
  }));
}
