import { type Agreement, measureAgreement, type Pair } from "@/lib/calibration/agreement";
import type { JudgeFaultKind } from "@/lib/model/judge";
import { RESULT_TABLE, type Result } from "@/lib/model/results";
import { groupBy } from "@/lib/util/collections";
import type { BenchCase } from "./bench-set";

/** Both are null for a case that has not been asked. */
export interface Attempt extends BenchCase {
  result: Result | null;
  fault: JudgeFaultKind | null;
}

const SLICES = {
  overall: () => true,
  left_by_rules: ({ leftByRules }) => leftByRules,
  long: ({ long }) => long,
  redacted: ({ redacted }) => redacted,
} satisfies Record<string, (each: BenchCase) => boolean>;

export type Slice = keyof typeof SLICES;
export const SLICE_NAMES = Object.keys(SLICES) as Slice[];

export interface Score {
  cases: number;
  /** Cases with a valid reply. Only they enter `slices`. */
  graded: number;
  faults: Partial<Record<JudgeFaultKind, number>>;
  slices: Record<Slice, Agreement>;
}

function pairOf({ verdict, result, weight }: Attempt): Pair[] {
  return result ? [{ label: verdict, grade: RESULT_TABLE[result].verdict, weight }] : [];
}

export function scoreAttempts(attempts: readonly Attempt[]): Score {
  const agreementIn = (slice: Slice) =>
    measureAgreement(attempts.filter(SLICES[slice]).flatMap(pairOf));
  const faults = groupBy(
    attempts.flatMap(({ fault }) => fault ?? []),
    (fault) => fault,
  );
  return {
    cases: attempts.length,
    graded: attempts.filter(({ result }) => result !== null).length,
    faults: Object.fromEntries([...faults].map(([fault, all]) => [fault, all.length])),
    slices: {
      overall: agreementIn("overall"),
      left_by_rules: agreementIn("left_by_rules"),
      long: agreementIn("long"),
      redacted: agreementIn("redacted"),
    },
  };
}

export interface Thresholds {
  minKappa: number;
  minAgreement: number;
  /** Or a judge could score well by answering only the easy ones. */
  minValid: number;
}

/** A figure that is undefined misses any threshold above zero. */
export function missedThresholds(score: Score, thresholds: Thresholds): string[] {
  const { kappa, agreed } = score.slices.overall;
  const checks: [string, number | null, number][] = [
    ["the share of valid replies", score.graded / score.cases, thresholds.minValid],
    ["agreement", agreed?.share ?? null, thresholds.minAgreement],
    ["kappa", kappa, thresholds.minKappa],
  ];
  return checks
    .filter(([, measured, least]) => (measured ?? 0) < least)
    .map(
      ([name, measured, least]) =>
        `${name} is ${measured?.toFixed(2) ?? "undefined"}, not ${least} or more`,
    );
}
