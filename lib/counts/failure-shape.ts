import { STAGES, type Stage } from "@/lib/model/results";
import { unservedIn, unstagedIn } from "./rates";
import type { Tally } from "./tally";
import { weighted } from "./tally";

/** How a group's failures fall across the stages. */
export type FailureShape =
  | { kind: "none" }
  | { kind: "too_few" }
  | { kind: "one_stage"; stage: Stage }
  | { kind: "two_stages"; stages: [Stage, Stage] }
  | { kind: "even" };

export const FEWEST_FAILURES = 5;
const ONE_STAGE_SHARE = 0.6;
const TWO_STAGES_SHARE = 0.8;

/** The stages with failures, the most first. Ties keep the order of the funnel. */
export function stagesByFailures(tally: Tally): Stage[] {
  return STAGES.filter((stage) => tally[stage] > 0).toSorted((a, b) => tally[b] - tally[a]);
}

export function failureShape(tally: Tally): FailureShape {
  const all = weighted(tally);
  const staged = all.fail - unstagedIn(all);
  const [first, second] = stagesByFailures(all);
  if (!first) return { kind: "none" };
  // The failures that have a stage need not be like the others.
  const isKnown =
    tally.fail - unstagedIn(tally) >= FEWEST_FAILURES && staged >= unservedIn(tally) / 2;
  if (!isKnown) return { kind: "too_few" };
  if (!second || all[first] / staged >= ONE_STAGE_SHARE) {
    return { kind: "one_stage", stage: first };
  }
  if ((all[first] + all[second]) / staged >= TWO_STAGES_SHARE) {
    return { kind: "two_stages", stages: [first, second] };
  }
  return { kind: "even" };
}
