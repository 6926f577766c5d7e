import { byTallyKey, FINDINGS, type TallyKey } from "@/lib/model/tally-keys";
import { sum } from "@/lib/util/collections";
import { shareOf } from "@/lib/util/statistics";

/**
 * Conversations counted by verdict, and the failed ones by stage too. The verdicts add up to
 * `conversations`. The stages add up to `fail`, but for labels that name none.
 */
export type Tally = Record<TallyKey, number>;

export function addTallies(tallies: readonly Tally[]): Tally {
  return byTallyKey((key) => sum(tallies.map((tally) => tally[key])));
}

export const EMPTY_TALLY: Tally = addTallies([]);

/** A smaller sample would add more noise to a rate than it takes error out. */
export const FEWEST_SAMPLED = 20;

export function isWeighted(tally: Tally): boolean {
  return tally.unsampled > 0 && tally.sampled >= FEWEST_SAMPLED;
}

/**
 * How many more of the unsampled were satisfied than their chances say, going by how far the estimate
 * was off on the judge's sample. So a failure that only the judge can see still moves the rate.
 */
export function correctionOf(tally: Tally): number {
  if (!isWeighted(tally)) return 0;
  const satisfied = tally.behind_pass + tally.behind_partial;
  const error = shareOf(satisfied - tally.behind_points / 100, satisfied + tally.behind_fail);
  return tally.unsampled * (error ?? 0);
}

/** For stages, of which the estimate knows nothing: shares the unsampled out as the sample fell. */
export function weighted(tally: Tally): Tally {
  if (!isWeighted(tally)) return tally;
  const behind =
    tally.behind_pass + tally.behind_partial + tally.behind_fail + tally.behind_undecided;
  const shared = { ...tally, undecided: tally.undecided - tally.unsampled, unsampled: 0 };
  for (const finding of FINDINGS) {
    shared[finding] += (tally.unsampled * tally[`behind_${finding}`]) / behind;
  }
  return shared;
}
