import { byStratum, STRATA, type StratumSizes } from "@/lib/model/label";
import { type Interval, wilsonInterval } from "@/lib/util/statistics";
import {
  joinStrata,
  type Observation,
  readStratum,
  SATISFIED,
  totalOf,
  UNKNOWN,
} from "./measured-rate";
import { MAX_SAMPLE, nextStratum } from "./sampler";

/** Half the width of the interval that a team should aim for. */
export const TARGET_MARGIN = 0.05;

export interface Outlook {
  /** How many more labels to give. */
  more: number;
  /** Half the interval's width after those. Above the target when the round cannot reach it. */
  margin: number;
}

export const marginOf = ({ lower, upper }: Interval) => (upper - lower) / 2;

/** A stratum's shares so far, drawn towards a half so that five passes in five promise little. */
function expectedShares(observed: readonly Observation[]) {
  if (observed.length === 0) return { least: 0.5, most: 0.5 };
  const { least, most } = readStratum(observed, SATISFIED);
  const smoothed = (share: number) => (share * observed.length + 0.5) / (observed.length + 1);
  return { least: smoothed(least), most: smoothed(most) };
}

/** Follows the sampler's own order until the interval is narrow enough, or the sample runs out. */
export function labelsNeeded(sizes: StratumSizes, observations: readonly Observation[]): Outlook {
  const observed = byStratum((name) => observations.filter(({ stratum }) => stratum === name));
  const expected = byStratum((stratum) => expectedShares(observed[stratum]));
  const drawn = byStratum((stratum) => observed[stratum].length);
  const unsure = observations.filter(({ verdict }) => verdict === "cant_tell").length;

  function expectedMargin(): number {
    const readings = STRATA.map((stratum) => {
      const weight = sizes[stratum] / totalOf(sizes);
      const total = drawn[stratum];
      const { least, most } = expected[stratum];
      const below = wilsonInterval({ count: least * total, total });
      const above = wilsonInterval({ count: most * total, total });
      if (!below || !above) return { weight, ...UNKNOWN };
      return { weight, least, most, lower: below.lower, upper: above.upper };
    });
    const unknown = totalOf(sizes) - totalOf(drawn) + unsure;
    return Math.min(marginOf(joinStrata(readings)), unknown / totalOf(sizes) / 2);
  }

  while (expectedMargin() > TARGET_MARGIN && totalOf(drawn) < MAX_SAMPLE) {
    const stratum = nextStratum(sizes, drawn);
    if (!stratum) break;
    drawn[stratum] += 1;
  }
  return { more: totalOf(drawn) - observations.length, margin: expectedMargin() };
}
