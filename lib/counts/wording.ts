import { ENDING_LABELS, ENDINGS } from "@/lib/model/estimate";
import type { Stage } from "@/lib/model/results";
import { STAGE_LABELS } from "@/lib/model/stages";
import { likelyFailedKey } from "@/lib/model/tally-keys";
import { formatPercent, NO_VALUE } from "@/lib/util/format";
import { type Interval, shareOf } from "@/lib/util/statistics";
import { plural } from "@/lib/util/text";
import type { FailureShape } from "./failure-shape";
import { FEWEST_FAILURES } from "./failure-shape";
import type { Change } from "./rates";
import {
  answeredIn,
  isEstimated,
  SMALL_SAMPLE,
  satisfaction,
  unservedIn,
  unstagedIn,
} from "./rates";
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
  const rate = formatPercent(satisfaction(tally));
  return isEstimated(tally) && /^\d/.test(rate) ? `≈${rate}` : rate;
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

/** Without enough verdicts for a stage, how the likely failures ended is the most that can be said. */
export function describeUnstaged(tally: Tally): string {
  const ending = ENDINGS.find((each) => tally[likelyFailedKey(each)] > unservedIn(tally) / 2);
  if (ending && ending !== "other" && unservedIn(tally) > 1)
    return `Mostly end ${ENDING_LABELS[ending].toLowerCase()}`;
  if (tally.fail < unservedIn(tally) / 2 && unservedIn(tally) >= FEWEST_FAILURES)
    return "Most have no verdict";
  if (unstagedIn(tally) >= FEWEST_FAILURES) return "No stage given";
  if (unservedIn(tally) > 0) return "Too few to tell";
  if (answeredIn(tally) === 0) return NO_VALUE;
  return tally.undecided > 0 ? "None found" : "No failures";
}
