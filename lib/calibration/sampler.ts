import { byStratum, STRATA, type Stratum, type StratumSizes } from "@/lib/model/label";
import { chunks, groupBy } from "@/lib/util/collections";
import { totalOf } from "./measured-rate";
import { type Random, shuffled } from "./random";

/** A few hundred labels give ±5 points, so no round needs more. */
export const MAX_SAMPLE = 1_000;

/** The order is shuffled within blocks of this many, and one item of each goes to two reviewers. */
const BLOCK = 10;

/**
 * The stratum that the next label should come from, or null when all are used up. Every stratum
 * gets one first. After that, shares follow the square roots of the sizes: nearly as precise as
 * proportional shares, with enough of a rare verdict to say how often it is wrong.
 */
export function nextStratum(sizes: StratumSizes, drawn: StratumSizes): Stratum | null {
  const need = (stratum: Stratum) => sizes[stratum] / (drawn[stratum] * (drawn[stratum] + 1));
  const open = STRATA.filter((stratum) => drawn[stratum] < sizes[stratum]);
  if (open.length === 0) return null;
  return open.reduce((best, stratum) => (need(stratum) > need(best) ? stratum : best));
}

/**
 * Puts a round's sample in the order of review. Wherever reviewers stop, what they have labelled
 * is a simple random sample of each stratum. `candidates` are the whole population or, of a
 * stratum with more than `limit` members, at least that many chosen at random.
 */
export function drawSample<Member extends { stratum: Stratum }>(
  sizes: StratumSizes,
  candidates: readonly Member[],
  random: Random,
  limit = MAX_SAMPLE,
): (Member & { overlap: boolean })[] {
  const queues = byStratum((stratum) =>
    shuffled(
      candidates.filter((member) => member.stratum === stratum),
      random,
    ),
  );
  const drawn = byStratum(() => 0);
  const sample: Member[] = [];
  while (sample.length < limit) {
    const stratum = nextStratum(sizes, drawn);
    const member = stratum && queues[stratum][drawn[stratum]++];
    if (!member) break;
    sample.push(member);
  }
  // In the order of drawing, an item's place would give its verdict away.
  return chunks(sample, BLOCK).flatMap((block) =>
    shuffled(block, random).map((member, index) => ({ ...member, overlap: index === BLOCK / 2 })),
  );
}

/** A simple random sample, which needs no label in every stratum. `candidates` are as above. */
export function drawEvenly<Member extends { stratum: Stratum }>(
  sizes: StratumSizes,
  candidates: readonly Member[],
  random: Random,
  limit: number,
): (Member & { overlap: boolean })[] {
  const queues = groupBy(shuffled(candidates, random), ({ stratum }) => stratum);
  const left = { ...sizes };
  const sample: Member[] = [];
  while (sample.length < limit) {
    let lot = random() * totalOf(left);
    const stratum = STRATA.find((name) => {
      lot -= left[name];
      return lot < 0;
    });
    const member = stratum && queues.get(stratum)?.pop();
    if (!member) break;
    left[stratum] -= 1;
    sample.push(member);
  }
  return sample.map((member) => ({ ...member, overlap: false }));
}
