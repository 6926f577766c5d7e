import { byTallyKey, FINDINGS, type TallyKey } from "@/lib/model/tally-keys";
import { sum } from "@/lib/util/collections";

/**
 * Conversations counted by verdict, and the failed ones by stage too. The verdicts add up to
 * `conversations`, and the stages to `fail`.
 */
export type Tally = Record<TallyKey, number>;

export function addTallies(tallies: readonly Tally[]): Tally {
  return byTallyKey((key) => sum(tallies.map((tally) => tally[key])));
}

export const EMPTY_TALLY: Tally = addTallies([]);

export function isWeighted(tally: Tally): boolean {
  return tally.unsampled > 0 && tally.sampled > 0;
}

/**
 * For rates: shares the unsampled out as the judge's sample fell. Otherwise what the rules decide,
 * which is never sampled, would outweigh the rest.
 */
export function weighted(tally: Tally): Tally {
  if (!isWeighted(tally)) return tally;
  const behind =
    tally.behind_pass + tally.behind_partial + tally.behind_fail + tally.behind_undecided;
  const estimate = { ...tally, undecided: tally.undecided - tally.unsampled, unsampled: 0 };
  for (const finding of FINDINGS) {
    estimate[finding] += (tally.unsampled * tally[`behind_${finding}`]) / behind;
  }
  return estimate;
}
