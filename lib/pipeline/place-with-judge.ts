import type { ConversationRow } from "@/db/schema/conversations";
import type { Assessed } from "./assess";

type Place = Pick<
  ConversationRow,
  "judgeState" | "judgeProbability" | "judgeFault" | "judgeHeldUntil"
>;

const NOT_CONSIDERED: Place = {
  judgeState: null,
  judgeProbability: 1,
  judgeFault: null,
  judgeHeldUntil: null,
};

/** A conversation settles again whenever a neighbour does, and must not lose its place for that. */
export function placeWithJudge(
  { revisionId, grade, judgeGrade }: Assessed,
  before: ConversationRow | undefined,
): Place {
  if (before?.revisionId !== revisionId || before.judgeState === null) {
    if (!judgeGrade) return NOT_CONSIDERED;
    return { ...NOT_CONSIDERED, judgeState: "done", judgeProbability: judgeGrade.probability };
  }

  const { judgeState, judgeProbability, judgeFault, judgeHeldUntil } = before;
  const kept = { judgeState, judgeProbability, judgeFault, judgeHeldUntil };
  switch (judgeState) {
    case "not_needed":
      return grade?.result ? kept : NOT_CONSIDERED;
    case "not_sampled":
      return grade?.result ? NOT_CONSIDERED : kept;
    case "done":
      return judgeGrade ? kept : { ...kept, judgeState: "waiting" };
    case "failed":
      // Its inputs may have changed. If they have not, the stored fault answers, free of charge.
      return { ...kept, judgeState: "waiting" };
    default:
      return kept;
  }
}
