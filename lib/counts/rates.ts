import type { Stage, Verdict } from "@/lib/model/results";
import { differenceInterval, type Fraction, type Interval, shareOf } from "@/lib/util/statistics";
import type { Tally } from "./tally";
import { isWeighted, weighted } from "./tally";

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

/** Kish's: how many equally weighted conversations would give as steady a rate. */
function effectiveSize(tally: Tally): number {
  if (!isWeighted(tally)) return decidedIn(tally);
  const total = decidedIn(weighted(tally));
  const unweighted = decidedIn(tally) - tally.sampled;
  return total ** 2 / (unweighted + (total - unweighted) ** 2 / tally.sampled);
}

function satisfiedFraction(tally: Tally): Fraction {
  const total = effectiveSize(tally);
  return { count: total * (satisfaction(tally) ?? 0), total };
}

/** Pass or partial, among decided conversations. */
export function satisfaction(tally: Tally): number | null {
  const estimate = weighted(tally);
  return shareOf(satisfiedIn(estimate), decidedIn(estimate));
}

/** Satisfaction among measurable conversations, if every undecided one failed and if none did. */
export function satisfactionRange(tally: Tally): Interval | null {
  if (tally.measurable === 0) return null;
  const estimate = weighted(tally);
  return {
    lower: satisfiedIn(estimate) / tally.measurable,
    upper: (satisfiedIn(estimate) + estimate.undecided) / tally.measurable,
  };
}

/** Whether the undecided leave room for another rate, once the unsampled are accounted for. */
export function couldMove(tally: Tally): boolean {
  return weighted(tally).undecided > 0;
}

/** When this holds, the rate among the decided says too little to stand alone. */
export function isMostlyUndecided(tally: Tally): boolean {
  const estimate = weighted(tally);
  return estimate.undecided > decidedIn(estimate);
}

/**
 * The share that failed at a stage, among the decided. Where most are undecided, the decided are
 * not typical, so it is among the measurable: the least that it can be.
 */
export function stageShare(tally: Tally, stage: Stage): number | null {
  const estimate = weighted(tally);
  return shareOf(
    estimate[stage],
    isMostlyUndecided(tally) ? tally.measurable : decidedIn(estimate),
  );
}

export function isSmallSample(tally: Tally): boolean {
  return effectiveSize(tally) < SMALL_SAMPLE;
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
