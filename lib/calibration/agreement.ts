import { isSatisfied } from "@/lib/model/label";
import type { DecidedVerdict } from "@/lib/model/results";
import { sum } from "@/lib/util/collections";
import { shareOf } from "@/lib/util/statistics";
import { type WeightedShare, weightedShare } from "./weighted-share";

export const DECIDED = ["pass", "partial", "fail"] as const satisfies DecidedVerdict[];

/** One conversation, as a label and a grade have it. */
export interface Pair {
  label: DecidedVerdict;
  grade: DecidedVerdict;
  /** How much traffic it stands for, relative to the other pairs. */
  weight: number;
}

export interface Cell {
  count: number;
  /** Of the weight of all pairs. */
  share: number;
}

/** By label, then by grade. */
export type ConfusionMatrix = Record<DecidedVerdict, Record<DecidedVerdict, Cell>>;

/** Apart from the matrix, all of it is about satisfied or not: pass and partial agree. */
export interface Agreement {
  pairs: number;
  matrix: ConfusionMatrix;
  agreed: WeightedShare | null;
  /** Cohen's. Null when both sides only ever gave the same one answer. */
  kappa: number | null;
  /** Among those labelled as failures, the ones graded as satisfied. */
  falsePasses: WeightedShare | null;
  /** Among those labelled as satisfied, the ones graded as failures. */
  falseFails: WeightedShare | null;
  /** The mean of the accuracy on each kind. A grader that always says the same scores a half. */
  balancedAccuracy: number | null;
}

export function agrees({ label, grade }: Pick<Pair, "label" | "grade">): boolean {
  return isSatisfied(label) === isSatisfied(grade);
}

const weightOf = (pairs: readonly Pair[]) => sum(pairs.map((pair) => pair.weight));

function byVerdict<Value>(valueFor: (verdict: DecidedVerdict) => Value) {
  return { pass: valueFor("pass"), partial: valueFor("partial"), fail: valueFor("fail") };
}

function confusionMatrix(pairs: readonly Pair[]): ConfusionMatrix {
  const total = weightOf(pairs);
  return byVerdict((label) =>
    byVerdict((grade) => {
      const inCell = pairs.filter((pair) => pair.label === label && pair.grade === grade);
      return { count: inCell.length, share: shareOf(weightOf(inCell), total) ?? 0 };
    }),
  );
}

function kappaOf(pairs: readonly Pair[]): number | null {
  const weightWhere = (label: boolean, grade: boolean) =>
    weightOf(
      pairs.filter(
        (pair) => isSatisfied(pair.label) === label && isSatisfied(pair.grade) === grade,
      ),
    );
  const both = weightWhere(true, true);
  const neither = weightWhere(false, false);
  const falsePass = weightWhere(false, true);
  const falseFail = weightWhere(true, false);
  // The closed form for two classes gives exactly 0 for a grader that always says the same.
  const room =
    (both + falsePass) * (falsePass + neither) + (both + falseFail) * (falseFail + neither);
  return room === 0 ? null : (2 * (both * neither - falsePass * falseFail)) / room;
}

export function measureAgreement(pairs: readonly Pair[]): Agreement {
  const disagrees = (pair: Pair) => !agrees(pair);
  const failures = pairs.filter(({ label }) => !isSatisfied(label));
  const successes = pairs.filter(({ label }) => isSatisfied(label));
  const falsePasses = weightedShare(failures, disagrees);
  const falseFails = weightedShare(successes, disagrees);
  return {
    pairs: pairs.length,
    matrix: confusionMatrix(pairs),
    agreed: weightedShare(pairs, agrees),
    kappa: kappaOf(pairs),
    falsePasses,
    falseFails,
    balancedAccuracy: falsePasses && falseFails && 1 - (falsePasses.share + falseFails.share) / 2,
  };
}
