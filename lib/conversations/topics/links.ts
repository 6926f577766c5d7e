import type { Call } from "@/lib/model/call";
import { distinct, sum } from "@/lib/util/collections";
import { type AskRelation, askOf, relateAsks } from "./asks";
import { type Clues, pauseBetween, type Strand, type Strands } from "./strands";
import { common, MOST, overlap, type Weight, weigh } from "./tokens";

/** A reason to put two strands in one topic, or to keep them apart. */
export interface Link {
  earlier: Strand;
  later: Strand;
  /** How their asks relate or, where one has none, whether they share values. */
  kind: AskRelation | "values" | "likeness";
  /** The share of their words that they have in common. */
  words: number;
  /** They call one server, or the earlier one's response names the later one's tool. */
  sameGround: boolean;
  paused: boolean;
  /** All of that in one number, by which the likest are joined first. */
  likeness: number;
}

/** What a shared session or closeness in time adds to a likeness, where wholly shared words add 1. */
const HINT = 0.2;
const SAME_GROUND = 0.5;

/** For two strands, a weight that falls with the number of others that hold a word or value. */
function rarityAmong(strands: readonly Strand[], kind: keyof Clues) {
  const counts = new Map<string, number>();
  for (const { clues } of strands) {
    for (const word of clues[kind]) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return (a: Strand, b: Strand): Weight =>
    (word) => {
      const own = Number(a.clues[kind].has(word)) + Number(b.clues[kind].has(word));
      return 1 / Math.sqrt(1 + (counts.get(word) ?? 0) - own);
    };
}

/** The share of the shorter strand's words that the other said or was shown, rare ones first. */
function sharedWords(a: Clues, b: Clues, rarity: Weight): number {
  const [short, long] = a.saidWords.size <= b.saidWords.size ? [a, b] : [b, a];
  const words = [...short.saidWords];
  const shared = words.filter((word) => long.saidWords.has(word) || long.shownWords.has(word));
  return weigh(shared, rarity) / Math.max(1, weigh(words, rarity));
}

/** Whether most of the values that one side uses are known to the other, and to few besides. */
function shareValues(earlier: Clues, later: Clues, rarity: Weight): boolean {
  const share = (known: Set<string>, used: Set<string>) =>
    weigh(common(known, used), rarity) / Math.max(1, used.size);
  const passedOn = share(earlier.shownValues, later.usedValues);
  const [a, b] = [earlier.usedValues, later.usedValues];
  return Math.max(passedOn, share(a, b), share(b, a)) >= MOST;
}

export function linksBetween({ ofCall, neighbours }: Strands<Call>): Link[] {
  const strands = distinct(ofCall.values());
  const wordRarity = rarityAmong(strands, "saidWords");
  const valueRarity = rarityAmong(strands, "usedValues");
  const asks = new Map(strands.map((strand) => [strand, askOf(strand)]));

  function kindOf(earlier: Strand, later: Strand): Link["kind"] {
    const [a, b] = [asks.get(earlier), asks.get(later)];
    if (a && b) return relateAsks(a, b, wordRarity(earlier, later));
    const shared = shareValues(earlier.clues, later.clues, valueRarity(earlier, later));
    return shared ? "values" : "likeness";
  }

  return neighbours.map(([earlier, later]) => {
    const [a, b] = [earlier.clues, later.clues];
    const minutesApart = Math.max(0, later.startedAt - earlier.endedAt) / 60_000;
    const hints = [overlap(a.sessions, b.sessions), 1 / (1 + minutesApart)];
    const words = sharedWords(a, b, wordRarity(earlier, later));
    // A router's response names the tool that is called next, on whatever server.
    const sameGround = overlap(a.servers, b.servers) + overlap(a.shownValues, b.tools) > 0;
    return {
      earlier,
      later,
      kind: kindOf(earlier, later),
      words,
      sameGround,
      paused: pauseBetween(earlier, later),
      likeness: words + SAME_GROUND * Number(sameGround) + HINT * sum(hints),
    };
  });
}
