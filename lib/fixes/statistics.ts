import { chanceOfExcess, differenceInterval, type Fraction } from "@/lib/util/statistics";

/** With fewer conversations before a fix, there is nothing to compare with. */
export const MIN_BASELINE = 10;

const MIN_SAMPLE = 20;
const MAX_SAMPLE = 5_000;
/** The sample is sized for a fix that leaves no more than this share of the problem. */
const REMAINDER = 0.2;
/** For 95% confidence and 80% power. */
const Z_SUM = 1.96 + 0.8416;

/** How many conversations after a fix will decide it. Null when the baseline is too thin to say. */
export function sampleSizeFor({ count, total }: Fraction): number | null {
  if (total < MIN_BASELINE || count === 0) return null;
  const before = count / total;
  const after = before * REMAINDER;
  const variance = before * (1 - before) + after * (1 - after);
  const needed = Math.ceil((Z_SUM ** 2 * variance) / (before - after) ** 2);
  return Math.min(Math.max(needed, MIN_SAMPLE), MAX_SAMPLE);
}

export function hasDropped(before: Fraction, after: Fraction): boolean {
  const change = differenceInterval(after, before);
  return change !== null && change.upper < 0;
}

/** Far below 5%, because the test is run again whenever traffic arrives. */
const REGRESSION_CHANCE = 0.002;
export const MIN_RECURRENCES = 3;

/**
 * Whether to stop waiting: it keeps coming back, and there is no baseline, or the rest of the sample
 * could not verify the fix however clean it was. So this costs a real fix none of its chance.
 */
export function goesOnStriking(before: Fraction, { count }: Fraction, sampleSize: number | null) {
  if (count < MIN_RECURRENCES) return false;
  return sampleSize === null || !hasDropped(before, { count, total: sampleSize });
}

export function hasRegressed(verified: Fraction, recent: Fraction): boolean {
  return recent.count >= MIN_RECURRENCES && chanceOfExcess(recent, verified) < REGRESSION_CHANCE;
}
