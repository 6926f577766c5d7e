import { sum } from "@/lib/model/collections";
import { STAGES, VERDICTS } from "@/lib/model/results";

export const COUNT_KEYS = ["conversations", "measurable", ...VERDICTS, ...STAGES] as const;
export type CountKey = (typeof COUNT_KEYS)[number];

/** What a conversation in the judge's sample can turn out to be. */
export const FINDINGS = ["pass", "partial", "fail", "undecided", ...STAGES] as const;
export type Finding = (typeof FINDINGS)[number];

const TALLY_KEYS = [
  ...COUNT_KEYS,
  /** Undecided because the judge's sample passed them over. */
  "unsampled",
  /** Decided by the judge, and standing for some of those. */
  "sampled",
  /** How many others the sampled stand for: 1 ÷ p − 1 each, where p was its chance. */
  ...FINDINGS.map((finding) => `behind_${finding}` as const),
] as const;
export type TallyKey = (typeof TALLY_KEYS)[number];

/**
 * Conversations counted by verdict, and the failed ones by stage too. The verdicts add up to
 * `conversations`, and the stages to `fail`.
 */
export type Tally = Record<TallyKey, number>;

export function byTallyKey<Value>(valueFor: (key: TallyKey) => Value): Record<TallyKey, Value> {
  const entries = TALLY_KEYS.map((key) => [key, valueFor(key)]);
  return Object.fromEntries(entries) as Record<TallyKey, Value>;
}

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
