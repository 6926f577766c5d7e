import { byTallyKey, ESTIMATE_KEYS, FINDINGS, type TallyKey } from "@/lib/model/tally-keys";
import { sum } from "@/lib/util/collections";

/**
 * Conversations counted by verdict, and the failed ones by stage too. The verdicts add up to
 * `conversations`. The stages add up to `fail`, but for labels that name none.
 */
export type Tally = Record<TallyKey, number>;

export function addTallies(tallies: readonly Tally[]): Tally {
  return byTallyKey((key) => sum(tallies.map((tally) => tally[key])));
}

export const EMPTY_TALLY: Tally = addTallies([]);

/** A smaller sample says less of the rest than the estimate does, which has learned from all. */
export const FEWEST_SAMPLED = 20;

export function isWeighted(tally: Tally): boolean {
  return tally.unsampled > 0 && tally.sampled >= FEWEST_SAMPLED;
}

/**
 * For rates: shares the unsampled out as the judge's sample fell, in place of their
 * estimates. The judge sees failures that the estimate has no cue for.
 */
export function weighted(tally: Tally): Tally {
  if (!isWeighted(tally)) return tally;
  const behind =
    tally.behind_pass + tally.behind_partial + tally.behind_fail + tally.behind_undecided;
  const shared = { ...tally, undecided: tally.undecided - tally.unsampled, unsampled: 0 };
  for (const finding of FINDINGS) {
    shared[finding] += (tally.unsampled * tally[`behind_${finding}`]) / behind;
  }
  for (const key of ESTIMATE_KEYS) shared[key] *= shared.undecided / tally.undecided;
  return shared;
}
