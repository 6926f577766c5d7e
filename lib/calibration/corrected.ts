import type { Round } from "@/db/schema/labels";
import type { StratumSizes } from "@/lib/model/label";
import { FEWEST_LABELS } from "@/lib/model/label";
import { shareOf } from "@/lib/util/statistics";
import type { LabelGrades } from "./label-grades";
import type { RoundSet } from "./label-sets";
import type { MeasuredRate, Observation } from "./measured-rate";
import { measurePart, measureRate, SATISFIED, totalOf } from "./measured-rate";

/** The graders' own figure. Null where they left over a tenth, since the decided are not typical. */
export function rawRateOf(sizes: StratumSizes): number | null {
  const decided = sizes.pass + sizes.partial + sizes.fail;
  return decided < 0.9 * totalOf(sizes) ? null : shareOf(sizes.pass + sizes.partial, decided);
}

export function labelsToBegin(round: Pick<Round, "sizes">): number {
  return Math.min(FEWEST_LABELS, totalOf(round.sizes));
}

/** The rate of all that a round was drawn from. Null until it has enough labels. */
export function measureRound(
  round: Pick<Round, "sizes" | "weekly">,
  sample: readonly Observation[],
  counted = SATISFIED,
): MeasuredRate | null {
  if (round.weekly) return measurePart(sample, counted);
  return sample.length < labelsToBegin(round) ? null : measureRate(round.sizes, sample, counted);
}

/** A new version is live and has not graded the whole sample, so the labels do not show its errors. */
export function isBehindGrader(
  { round, counted }: RoundSet,
  grades: LabelGrades,
  liveNumber: number,
): boolean {
  if (liveNumber === round.graderVersion) return false;
  return counted.some((label) => {
    const grade = grades.current(label);
    // A new judge changes nothing in what the rules decide.
    const isRuled = grade?.gradedBy === "rules" && grade.result !== null;
    return grade !== null && !isRuled && grade.graderVersion !== liveNumber;
  });
}
