import type { Call } from "@/lib/model/call";
import { distinct, sum } from "@/lib/util/collections";
import { type AskRelation, askOf, relateAsks } from "./asks";
import { type Strand, type Strands, shareValues } from "./strands";
import { overlap } from "./tokens";

/** A reason to put two strands in one topic, or to keep them apart. */
export interface Link {
  earlier: Strand;
  later: Strand;
  /** How their asks relate or, where one has none, whether they share values. */
  kind: AskRelation | "values" | "likeness";
  likeness: number;
}

/** What a shared session or closeness in time adds to a likeness, where wholly shared words add 1. */
const HINT = 0.2;
/** What a shared server adds. Less than this is no evidence at all. */
export const SAME_SERVER = 0.5;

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
  const hints = [overlap(a.sessions, b.sessions), 1 / (1 + minutesApart)];
  // A router's response names the tool that is called next, on whatever server.
  const sameGround = Math.max(overlap(a.servers, b.servers), overlap(a.shownValues, b.tools));
  return sharedWords(earlier, later, rarity) + SAME_SERVER * sameGround + HINT * sum(hints);
}

export function linksBetween(
  { ofCall, neighbours }: Strands<Call>,
  calls: readonly Call[],
): Link[] {
  const strands = distinct(ofCall.values());
  const rarity = rarityAmong(strands);
  const asks = new Map(strands.map((strand) => [strand, askOf(strand)]));

  function kindOf(earlier: Strand, later: Strand): Link["kind"] {
    const [a, b] = [asks.get(earlier), asks.get(later)];
    if (a && b) return relateAsks(a, b);
    return shareValues(earlier.clues, later.clues) ? "values" : "likeness";
  }

  return neighbours.map(([earlier, later]) => ({
    earlier,
    later,
    kind: kindOf(earlier, later),
    likeness: likenessOf(earlier, later, calls, rarity),
  }));
}
