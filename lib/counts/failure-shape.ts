import { STAGES, type Stage } from "@/lib/model/results";
import type { Tally } from "./tally";
import { weighted } from "./tally";

/** How a group's failures fall across the stages. */
export type FailureShape =
  | { kind: "none" }
  | { kind: "too_few" }
  | { kind: "one_stage"; stage: Stage }
  | { kind: "two_stages"; stages: [Stage, Stage] }
  | { kind: "even" };

const FEWEST_FAILURES = 5;
const ONE_STAGE_SHARE = 0.6;
const TWO_STAGES_SHARE = 0.8;

/** The stages with failures, the most first. Ties keep the order of the funnel. */
export function stagesByFailures(tally: Tally): Stage[] {
  return STAGES.filter((stage) => tally[stage] > 0).toSorted((a, b) => tally[b] - tally[a]);
}

export function failureShape(tally: Tally): FailureShape {
  const estimate = weighted(tally);
  const [first, second] = stagesByFailures(estimate);
  if (!first) return { kind: "none" };
  if (tally.fail < FEWEST_FAILURES) return { kind: "too_few" };
  if (!second || estimate[first] / estimate.fail >= ONE_STAGE_SHARE) {
    return { kind: "one_stage", stage: first };
  }
  if ((estimate[first] + estimate[second]) / estimate.fail >= TWO_STAGES_SHARE) {
    return { kind: "two_stages", stages: [first, second] };
  }
  return { kind: "even" };
}
