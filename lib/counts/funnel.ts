import { RESULTS, type Result, STAGES, type Stage, stageOf } from "@/lib/model/results";
import { decidedIn, unstagedIn } from "./rates";
import type { Tally } from "./tally";

export type LoopStage = Exclude<Stage, "unmet_demand">;

/** Unmet demand is apart: no tool could have served it, so it never entered the loop. */
export const LOOP_STAGES = STAGES.filter((stage) => stage !== "unmet_demand");

export interface FunnelStep {
  stage: LoopStage;
  reached: number;
  lost: number;
}

/** Follows the conversations with a verdict through the stages that a server can observe. */
export function funnelOf(tally: Tally): FunnelStep[] {
  let remaining = decidedIn(tally) - tally.unmet_demand - unstagedIn(tally);
  return LOOP_STAGES.map((stage) => {
    const reached = remaining;
    remaining -= tally[stage];
    return { stage, reached, lost: tally[stage] };
  });
}

/** The results of the conversations that got through this stage, whatever became of them later. */
export function resultsPast(stage: LoopStage): Result[] {
  const later: Stage[] = LOOP_STAGES.slice(LOOP_STAGES.indexOf(stage) + 1);
  return RESULTS.filter((result) => {
    const failedAt = stageOf(result);
    return failedAt === null || later.includes(failedAt);
  });
}
