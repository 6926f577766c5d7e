import type { Order } from "@/lib/filters/table-state";
import { formatCount } from "@/lib/util/format";
import type { Impact, Variety } from "./impact";

/** Traffic that names no customer still comes from one. */
export function scoreOf({ conversations, unsampled, customers }: Impact, effort: number): number {
  return ((conversations + unsampled) * Math.max(customers, 1)) / effort;
}

export function formatScore(score: number): string {
  return formatCount(Number(score.toFixed(score < 10 ? 1 : 0)));
}

/** The likely ones count by their chance. The unsampled are among them, so the two do not add up. */
export function usersFailedBy({ failed, likelyWeight, unsampled }: Impact): number {
  return failed + Math.max(likelyWeight, unsampled);
}

type Ranked = Impact & Partial<Variety> & { score: number; effort: number; ordinal: number };

const FACTORS = {
  score: (pattern) => pattern.score,
  conversations: (pattern) => pattern.conversations + pattern.unsampled,
  customers: (pattern) => pattern.customers,
  effort: (pattern) => pattern.effort,
  failed: usersFailedBy,
  users: (pattern) => pattern.users ?? 0,
  asks: (pattern) => pattern.asks ?? 0,
  wasted: (pattern) => pattern.wastedCalls,
  last_seen: (pattern) => pattern.lastSeen?.getTime() ?? 0,
} satisfies Record<string, (pattern: Ranked) => number>;

export type PatternSort = keyof typeof FACTORS;
export const PATTERN_SORTS = Object.keys(FACTORS) as PatternSort[];

export const DEFAULT_SORT = "failed" satisfies PatternSort;

/** Ties go to the higher score, then to more failures, more waste, and the older pattern. */
export function rank<Pattern extends Ranked>(
  patterns: readonly Pattern[],
  sort: PatternSort,
  order: Order,
): Pattern[] {
  const factor = FACTORS[sort];
  const sign = order === "asc" ? 1 : -1;
  return patterns.toSorted(
    (a, b) =>
      sign * (factor(a) - factor(b)) ||
      b.score - a.score ||
      usersFailedBy(b) - usersFailedBy(a) ||
      b.wastedCalls - a.wastedCalls ||
      a.ordinal - b.ordinal,
  );
}
