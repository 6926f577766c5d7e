import { splitWords, wordSet } from "@/lib/language/words";
import { groupBy } from "@/lib/util/collections";
import type { JsonObject } from "@/lib/util/json";

/** A number whose size goes with the value of a sibling, as it would if that chose its unit. */
export interface UnitHint {
  sibling: string;
  /** The smallest first. */
  medians: { value: string; median: number }[];
}

const NAMES_A_UNIT = wordSet("unit units uom currency measure");
/** A name with one of these has its unit, or needs none. */
const NEEDS_NO_UNIT = wordSet(
  "id count number page index line year ms seconds minutes hours days bytes percent km kg usd at",
);
const MAX_VALUES = 6;
const FEWEST_OF_EACH = 3;
const LEAST_RATIO = 20;

function quantile(sorted: readonly number[], share: number): number {
  return sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
}

function hintFrom(records: readonly JsonObject[], name: string, sibling: string): UnitHint[] {
  const pairs = records.flatMap(({ [name]: amount, [sibling]: value }) =>
    typeof amount === "number" && typeof value === "string" && value.length <= 40
      ? [{ amount: Math.abs(amount), value }]
      : [],
  );
  const groups = [...groupBy(pairs, ({ value }) => value)];
  const sorted = groups
    .filter(([, all]) => all.length >= FEWEST_OF_EACH)
    .map(([value, all]) => ({
      value,
      amounts: all.map(({ amount }) => amount).sort((a, b) => a - b),
    }))
    .map((group) => ({ ...group, median: quantile(group.amounts, 0.5) }))
    .sort((a, b) => a.median - b.median);
  const [low, high] = [sorted[0], sorted.at(-1)];
  if (!low || !high || low === high || groups.length > MAX_VALUES) return [];

  const areApart =
    low.median > 0 &&
    high.median >= LEAST_RATIO * low.median &&
    quantile(low.amounts, 0.9) < quantile(high.amounts, 0.1);
  const isNamed = splitWords(sibling).some((word) => NAMES_A_UNIT.has(word));
  return areApart || isNamed
    ? [{ sibling, medians: sorted.map(({ value, median }) => ({ value, median })) }]
    : [];
}

/** Of several siblings that would do, the one with the fewest values explains it most simply. */
export function findUnitHint(
  records: readonly JsonObject[],
  name: string,
  siblings: readonly string[],
): UnitHint | null {
  if (splitWords(name).some((word) => NEEDS_NO_UNIT.has(word))) return null;
  const hints = siblings.flatMap((sibling) => hintFrom(records, name, sibling));
  return hints.sort((a, b) => a.medians.length - b.medians.length)[0] ?? null;
}
