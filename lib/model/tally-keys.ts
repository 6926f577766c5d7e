import type { Ending } from "./estimate";
import { ENDINGS } from "./estimate";
import { STAGES, VERDICTS } from "./results";

export const COUNT_KEYS = ["conversations", "measurable", ...VERDICTS, ...STAGES] as const;
export type CountKey = (typeof COUNT_KEYS)[number];

/** What a conversation in the judge's sample can turn out to be. */
export const FINDINGS = ["pass", "partial", "fail", "undecided", ...STAGES] as const;

export const likelyFailedKey = (ending: Ending) => `likely_failed_on_${ending}` as const;
export const LIKELY_FAILED_KEYS = ENDINGS.map(likelyFailedKey);

/** What the estimate makes of the undecided. The likely failed are counted by their endings too. */
const ESTIMATE_KEYS = [
  "likely_served",
  "likely_failed",
  ...LIKELY_FAILED_KEYS,
  /** The sum of their chances, in hundredths. */
  "chance_points",
] as const;

const TALLY_KEYS = [
  ...COUNT_KEYS,
  ...ESTIMATE_KEYS,
  "by_reviewer",
  "by_judge",
  /** Undecided because the judge's sample passed them over. */
  "unsampled",
  /** Decided by the judge, and standing for some of those. */
  "sampled",
  /** How many others the sampled stand for: 1 ÷ p − 1 each, where p was its chance. */
  ...FINDINGS.map((finding) => `behind_${finding}` as const),
  /** The chances that the estimate gives the sampled, in hundredths, and weighted likewise. */
  "behind_points",
] as const;
export type TallyKey = (typeof TALLY_KEYS)[number];

export function byTallyKey<Value>(valueFor: (key: TallyKey) => Value): Record<TallyKey, Value> {
  const entries = TALLY_KEYS.map((key) => [key, valueFor(key)]);
  return Object.fromEntries(entries) as Record<TallyKey, Value>;
}
