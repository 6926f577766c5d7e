import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import { formatPercent } from "@/lib/util/format";
import { type Interval, shareOf } from "@/lib/util/statistics";
import { plural } from "@/lib/util/text";
import type { FailureShape } from "./failure-shape";
import type { Change } from "./rates";
import { isEstimated, SMALL_SAMPLE, satisfaction } from "./rates";
import type { Tally } from "./tally";

export function formatShare(count: number, total: number): string {
  return formatPercent(shareOf(count, total));
}

export function formatRange({ lower, upper }: Interval): string {
  const [from, to] = [formatPercent(lower), formatPercent(upper)];
  return from === to ? to : `${from.replace("%", "")}–${to}`;
}

/** A difference between two shares, in percentage points. */
export function formatPoints(difference: number): string {
  const points = Math.round(Math.abs(difference) * 100);
  if (points === 0) return "0 pts";
  return `${difference > 0 ? "+" : "−"}${plural(points, "pt")}`;
}

const inProse = (stage: Stage) => STAGE_LABELS[stage].toLowerCase();

/** Completes "the failures are …". Null when there are too few to say. */
export function describeShape(shape: FailureShape): string | null {
  switch (shape.kind) {
    case "one_stage":
      return shape.stage === "unmet_demand"
        ? "mostly unmet demand"
        : `mostly at the ${inProse(shape.stage)} stage`;
    case "two_stages":
      return `split between ${shape.stages.map(inProse).join(" and ")}`;
    case "even":
      return "spread across the stages";
    default:
      return null;
  }
}

/** With a mark where it rests on estimates. */
export function formatSatisfaction(tally: Tally): string {
  const rate = satisfaction(tally);
  return `${rate !== null && isEstimated(tally) ? "≈" : ""}${formatPercent(rate)}`;
}

export function describeMove({ difference, isClear, graderChanged }: Change): string {
  if (isClear) return difference < 0 ? "A clear fall." : "A clear rise.";
  return graderChanged
    ? "The two periods were not graded alike, which could explain it."
    : "No more than chance could explain.";
}

export function whyNoChange(hasEarlierPeriod: boolean): string {
  return hasEarlierPeriod
    ? `Each of the two periods needs ${SMALL_SAMPLE} measurable conversations.`
    : "There is no earlier period to compare with.";
}
