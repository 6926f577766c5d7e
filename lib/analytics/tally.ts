import { sum } from "@/lib/model/collections";
import { STAGES, VERDICTS } from "@/lib/model/results";

export const TALLY_KEYS = ["conversations", "measurable", ...VERDICTS, ...STAGES] as const;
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
