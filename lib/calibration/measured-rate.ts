import {
  byStratum,
  FEWEST_LABELS,
  type LabelVerdict,
  STRATA,
  type Stratum,
  type StratumSizes,
} from "@/lib/model/label";
import { sum } from "@/lib/util/collections";
import type { Interval } from "@/lib/util/statistics";
import { wilsonInterval } from "@/lib/util/statistics";
import { effectiveSize, type Weighted, weightedShare } from "./weighted-share";

/** A randomly drawn conversation and its label. */
export interface Observation extends Weighted {
  stratum: Stratum;
  verdict: LabelVerdict;
}

/** A rate with its 95% interval. */
export interface MeasuredRate extends Interval {
  rate: number;
  labels: number;
}

export const SATISFIED: readonly LabelVerdict[] = ["pass", "partial"];
export const FULLY_SERVED: readonly LabelVerdict[] = ["pass"];

/** What is known of the rate within one stratum. */
export interface StratumReading extends Interval {
  /** The stratum's share of all conversations. */
  weight: number;
  /** The labelled share if no "can't tell" counts, and if every one does. */
  least: number;
  most: number;
}

/** A stratum without labels could be anything, so it widens the bounds by its whole weight. */
export const UNKNOWN = { least: 0, most: 1, lower: 0, upper: 1 };

export function totalOf(sizes: StratumSizes): number {
  return sum(Object.values(sizes));
}

/**
 * Joins the strata's Wilson intervals by recovering a variance from each side of each (MOVER).
 * Unlike the normal interval, it does not collapse when a stratum's labels all agree.
 */
export function joinStrata(readings: readonly StratumReading[]): Interval {
  const least = sum(readings.map(({ weight, least }) => weight * least));
  const most = sum(readings.map(({ weight, most }) => weight * most));
  const below = Math.hypot(...readings.map(({ weight, least, lower }) => weight * (least - lower)));
  const above = Math.hypot(...readings.map(({ weight, most, upper }) => weight * (upper - most)));
  return { lower: Math.max(0, least - below), upper: Math.min(1, most + above) };
}

export function readStratum(observed: readonly Observation[], counted: readonly LabelVerdict[]) {
  const counts = ({ verdict }: Observation) => counted.includes(verdict);
  const isUnsure = ({ verdict }: Observation) => verdict === "cant_tell";
  const least = weightedShare(observed, counts);
  const most = weightedShare(observed, (one) => counts(one) || isUnsure(one));
  if (!least || !most) return { ...UNKNOWN, rate: null };

  const told = observed.filter((one) => !isUnsure(one));
  return {
    least: least.share,
    most: most.share,
    lower: least.lower,
    upper: most.upper,
    rate: weightedShare(told, counts)?.share ?? null,
  };
}

/** The share of a population that reviewers would give a `counted` verdict. Null without labels. */
export function measureRate(
  sizes: StratumSizes,
  observations: readonly Observation[],
  counted = SATISFIED,
): MeasuredRate | null {
  const strata = STRATA.filter((stratum) => sizes[stratum] > 0).map((stratum) => {
    const observed = observations.filter((one) => one.stratum === stratum);
    const weight = sizes[stratum] / totalOf(sizes);
    return { ...readStratum(observed, counted), weight, labels: observed.length };
  });
  const known = strata.flatMap(({ weight, rate }) => (rate === null ? [] : [{ weight, rate }]));
  if (known.length === 0) return null;

  // What is unknown takes the rate of the rest. The bounds assume nothing of the kind.
  const knownWeight = sum(known.map(({ weight }) => weight));
  const rate = sum(known.map(({ weight, rate }) => weight * rate)) / knownWeight;
  const { lower, upper } = joinStrata(strata);
  // The labelled are known for certain, which tells once they are a large part of the whole.
  const shareWhere = (holds: (verdict: LabelVerdict) => boolean) =>
    observations.filter(({ verdict }) => holds(verdict)).length / totalOf(sizes);
  const least = shareWhere((verdict) => counted.includes(verdict));
  const most = 1 - shareWhere((verdict) => verdict !== "cant_tell" && !counted.includes(verdict));
  return {
    rate,
    // Rounding can leave a rate of 0 or 1 a hair outside its bounds.
    lower: Math.min(Math.max(lower, least), rate),
    upper: Math.max(Math.min(upper, most), rate),
    labels: sum(strata.map(({ labels }) => labels)),
  };
}

/**
 * For labels whose strata's sizes are not known, as in one customer's part of a round, or that were
 * drawn evenly. Each counts by its weight. Null with too few.
 */
export function measurePart(
  observations: readonly Observation[],
  counted = SATISFIED,
): MeasuredRate | null {
  const { rate, least, most } = readStratum(observations, counted);
  if (rate === null || observations.length < FEWEST_LABELS) return null;
  const total = effectiveSize(observations);
  // Half a label further out on each side, since few labels move in coarse steps.
  const below = wilsonInterval({ count: Math.max(least * total - 0.5, 0), total });
  const above = wilsonInterval({ count: Math.min(most * total + 0.5, total), total });
  return { rate, lower: below?.lower ?? 0, upper: above?.upper ?? 1, labels: observations.length };
}

/** Gives each sampled conversation the number of conversations that it stands for. */
export function weigh<Sampled extends { stratum: Stratum }>(
  sizes: StratumSizes,
  sample: readonly Sampled[],
): (Sampled & Weighted)[] {
  const drawn = byStratum(() => 0);
  for (const { stratum } of sample) drawn[stratum] += 1;
  return sample.map((one) => ({ ...one, weight: sizes[one.stratum] / drawn[one.stratum] }));
}

/** `weigh`, for a sample that was drawn without strata. */
export function weighEvenly<Sampled extends { stratum: Stratum }>(
  sizes: StratumSizes,
  sample: readonly Sampled[],
): (Sampled & Weighted)[] {
  return sample.map((one) => ({ ...one, weight: totalOf(sizes) / sample.length }));
}
