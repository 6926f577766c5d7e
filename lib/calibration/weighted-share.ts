import { sum } from "@/lib/util/collections";
import { type Interval, wilsonInterval } from "@/lib/util/statistics";

export interface Weighted {
  weight: number;
}

/** A share by weight, with its 95% interval and the plain counts behind it. */
export interface WeightedShare extends Interval {
  share: number;
  count: number;
  total: number;
}

/** Kish's: the size of an unweighted sample that would be as precise. */
export function effectiveSize(items: readonly Weighted[]): number {
  const squares = sum(items.map(({ weight }) => weight ** 2));
  return squares === 0 ? 0 : sum(items.map(({ weight }) => weight)) ** 2 / squares;
}

/** Null when there is nothing to take a share of. */
export function weightedShare<Item extends Weighted>(
  items: readonly Item[],
  counts: (item: Item) => boolean,
): WeightedShare | null {
  const counted = items.filter(counts);
  const share = sum(counted.map(({ weight }) => weight)) / sum(items.map(({ weight }) => weight));
  const size = effectiveSize(items);
  const interval = wilsonInterval({ count: share * size, total: size });
  return interval && { share, ...interval, count: counted.length, total: items.length };
}
