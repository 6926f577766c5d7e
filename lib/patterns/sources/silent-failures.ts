import { blamedError, citedCalls, wasSatisfied } from "@/lib/patterns/causes/blame";
import type { Diagnosis } from "@/lib/patterns/causes/diagnoses";
import {
  emptyAnswer,
  type Failure,
  missingContent,
  similarReasons,
  subjectOf,
  unmetWrite,
} from "@/lib/patterns/causes/diagnoses";
import { emptyEnding, unexplained } from "@/lib/patterns/causes/unexplained";
import type { Examined, Occurrence } from "@/lib/patterns/source";
import { lastOf } from "@/lib/util/collections";

/** What the calls show is tried before what a grader wrote, so that one cause is one pattern. */
function diagnose(failure: Failure): Diagnosis {
  const shown = unmetWrite(failure) ?? missingContent(failure) ?? emptyAnswer(failure);
  if (shown) return shown;
  if (failure.reason) return similarReasons(failure);
  return emptyEnding(failure.calls) ?? unexplained(failure.calls, failure.result);
}

/** The failures that no error explains, and the empty endings that may be such. */
export function silentFailures(conversation: Examined): Occurrence[] {
  const { calls, grade } = conversation;
  if (!grade || wasSatisfied(conversation) || blamedError(conversation)) return [];

  const { verdict, result } = grade;
  const cited = result ? citedCalls(conversation) : [lastOf(calls)];
  const callIds = cited.map((call) => call.id);
  if (!result) {
    const found = emptyEnding(calls) ?? (verdict && unexplained(calls, null));
    return found ? [{ ...found, effect: verdict ? "failed" : "unknown", callIds }] : [];
  }
  const failure: Failure = { ...conversation, ...grade, result, cited };
  const subject = result === "missing_data" ? subjectOf(failure) : null;
  return [{ subject, ...diagnose(failure), effect: "failed", callIds }];
}
