import { LOOP_STAGES, type LoopStage } from "@/lib/counts/funnel";
import { RESULT_TABLE, type Result } from "@/lib/model/results";

export type StageAnswer = "yes" | "partly" | "no" | "not_reached" | "unknown";

function answerAt(stage: LoopStage, result: Result | null): StageAnswer {
  if (result === null) return "unknown";
  const { stage: brokeAt, verdict } = RESULT_TABLE[result];
  if (brokeAt === null) return verdict === "partial" && stage === "value" ? "partly" : "yes";
  // As in the funnel: what no tool could do never entered the loop.
  if (brokeAt === "unmet_demand") return "not_reached";
  if (brokeAt === stage) return "no";
  return LOOP_STAGES.indexOf(stage) < LOOP_STAGES.indexOf(brokeAt) ? "yes" : "not_reached";
}

/** The four stage questions, as a result answers them. */
export function stageAnswers(result: Result | null): { stage: LoopStage; answer: StageAnswer }[] {
  return LOOP_STAGES.map((stage) => ({ stage, answer: answerAt(stage, result) }));
}
