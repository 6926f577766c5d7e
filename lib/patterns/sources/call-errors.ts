import { isDeepStrictEqual } from "node:util";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import type { Effect } from "@/lib/model/patterns";
import { worked } from "@/lib/model/reading";
import { RESULT_TABLE } from "@/lib/model/results";
import { blamedError } from "@/lib/patterns/causes/blame";
import { type CallError, errorIn } from "@/lib/patterns/causes/error-cause";
import type { Examined, Occurrence } from "@/lib/patterns/source";

/** Every call that went wrong, whether it failed the conversation or the agent got round it. */
export function callErrors(conversation: Examined): Occurrence[] {
  const { calls, grade, catalogues } = conversation;
  const blamed = blamedError(conversation);
  const isSatisfied = grade?.result != null && RESULT_TABLE[grade.result].verdict !== "fail";
  const lastWorked = new Map(calls.filter(worked).map((call) => [call.tool, calls.indexOf(call)]));

  const errors = calls.flatMap((call) => errorIn(call, catalogues) ?? []);
  const lastOfCause = new Map(errors.map(({ cause, call }) => [String(cause.key), call]));

  /** The same for all of a cause's errors, so that a conversation counts under one effect. */
  function effectOf({ cause, call }: CallError): Effect {
    if (isDeepStrictEqual(cause.key, blamed?.cause.key)) return "failed";
    const last = lastOfCause.get(String(cause.key)) ?? call;
    const workedLater = (lastWorked.get(call.tool) ?? -1) > calls.indexOf(last);
    return isSatisfied || workedLater ? "recovered" : "unknown";
  }

  /** "Not found" is an answer, unless it stopped a write or another try then worked. */
  function mayBeTrue(error: CallError): boolean {
    const { call, failure } = error;
    if (failure !== "not_found" || effectOf(error) === "failed") return false;
    const workedLater = (lastWorked.get(call.tool) ?? -1) > calls.indexOf(call);
    return !workedLater && !isWrite(readToolName(call.tool).action);
  }

  return errors
    .filter((error) => !mayBeTrue(error))
    .map((error) => ({
      cause: error.cause,
      tool: error.call.tool,
      wording: error.wording,
      effect: effectOf(error),
      callIds: [error.call.id],
      wastedCalls: 1,
    }));
}
