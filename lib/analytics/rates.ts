import type { Stage, Verdict } from "@/lib/model/results";
import { differenceInterval, type Fraction, type Interval, shareOf } from "@/lib/model/statistics";
import type { Tally } from "./tally";

export const SATISFIED_VERDICTS: Verdict[] = ["pass", "partial"];
export const DECIDED_VERDICTS: Verdict[] = [...SATISFIED_VERDICTS, "fail"];
export const MEASURABLE_VERDICTS: Verdict[] = [...DECIDED_VERDICTS, "undecided"];

/** With fewer decided conversations than this, one more moves a rate by ten points or so. */
export const SMALL_SAMPLE = 10;

export function satisfiedIn(tally: Tally): number {
  return tally.pass + tally.partial;
}

export function decidedIn(tally: Tally): number {
  return satisfiedIn(tally) + tally.fail;
}

export function satisfiedFraction(tally: Tally): Fraction {
  return { count: satisfiedIn(tally), total: decidedIn(tally) };
}

/** Pass or partial, among decided conversations. */
export function satisfaction(tally: Tally): number | null {
  return shareOf(satisfiedIn(tally), decidedIn(tally));
}

/** Satisfaction among measurable conversations, if every undecided one failed and if none did. */
export function satisfactionRange(tally: Tally): Interval | null {
  if (tally.measurable === 0) return null;
  return {
    lower: satisfiedIn(tally) / tally.measurable,
    upper: (satisfiedIn(tally) + tally.undecided) / tally.measurable,
  };
}

/** When this holds, the rate among the decided says too little to stand alone. */
export function isMostlyUndecided(tally: Tally): boolean {
  return tally.undecided > decidedIn(tally);
}

/**
 * The share that failed at a stage, among the decided. Where most are undecided, the decided are
 * not typical, so it is among the measurable: the least that it can be.
 */
export function stageShare(tally: Tally, stage: Stage): number | null {
  return shareOf(tally[stage], isMostlyUndecided(tally) ? tally.measurable : decidedIn(tally));
}

export function isSmallSample(tally: Tally): boolean {
  return decidedIn(tally) < SMALL_SAMPLE;
}

export interface Change {
  /** Current satisfaction minus previous. */
  difference: number;
  /** Its 95% interval leaves out zero. */
  beyondChance: boolean;
}

/** Null unless both periods have enough decided conversations to compare. */
export function satisfactionChange(current: Tally, previous: Tally): Change | null {
  if (isSmallSample(current) || isSmallSample(previous)) return null;
  const now = satisfiedFraction(current);
  const before = satisfiedFraction(previous);
  const interval = differenceInterval(now, before);
  return {
    difference: now.count / now.total - before.count / before.total,
    beyondChance: interval !== null && (interval.lower > 0 || interval.upper < 0),
  };
}
