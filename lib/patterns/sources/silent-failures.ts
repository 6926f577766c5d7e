import { RESULT_TABLE } from "@/lib/model/results";
import { blamedError, citedCalls } from "@/lib/patterns/causes/blame";
import {
  emptyAnswer,
  type Failure,
  missingContent,
  similarReasons,
  subjectOf,
  unmetWrite,
} from "@/lib/patterns/causes/diagnoses";
import type { Examined, Occurrence } from "@/lib/patterns/source";

/**
 * The failures that no error explains. What the calls show is tried before what a grader wrote,
 * so that the rules and the judge put one cause in one pattern.
 */
export function silentFailures(conversation: Examined): Occurrence[] {
  const { grade } = conversation;
  if (!grade?.result || RESULT_TABLE[grade.result].verdict !== "fail") return [];
  if (blamedError(conversation)) return [];

  const cited = citedCalls(conversation);
  const failure: Failure = { ...conversation, ...grade, result: grade.result, cited };
  const found =
    unmetWrite(failure) ??
    missingContent(failure) ??
    emptyAnswer(failure) ??
    similarReasons(failure);
  const subject = grade.result === "missing_data" ? subjectOf(failure) : null;
  return [{ ...found, subject, effect: "failed", callIds: cited.map((call) => call.id) }];
}
