import { STAGES, VERDICTS } from "./results";

export const COUNT_KEYS = ["conversations", "measurable", ...VERDICTS, ...STAGES] as const;
export type CountKey = (typeof COUNT_KEYS)[number];

/** What a conversation in the judge's sample can turn out to be. */
export const FINDINGS = ["pass", "partial", "fail", "undecided", ...STAGES] as const;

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

export function byTallyKey<Value>(valueFor: (key: TallyKey) => Value): Record<TallyKey, Value> {
  const entries = TALLY_KEYS.map((key) => [key, valueFor(key)]);
  return Object.fromEntries(entries) as Record<TallyKey, Value>;
}
