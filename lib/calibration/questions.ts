import type { Result } from "@/lib/model/results";
import { STAGE_QUESTIONS } from "@/lib/model/stages";

/** Each answer leads to a result, or to another question. */
export interface Question {
  text: string;
  yes: Question | Result;
  no: Question | Result;
}

/** A failure is named by the first stage that did not hold, as in the judge's rubric. */
export const FIRST_QUESTION: Question = {
  text: STAGE_QUESTIONS.selection,
  no: { text: STAGE_QUESTIONS.unmet_demand, yes: "misrouted_tool", no: "capability_gap" },
  yes: {
    text: STAGE_QUESTIONS.call,
    no: "bad_arguments",
    yes: {
      text: STAGE_QUESTIONS.response,
      no: "tool_fault",
      yes: {
        text: "Was every major part of the ask attempted?",
        no: "multipart_dropped",
        yes: "missing_data",
      },
    },
  },
};
