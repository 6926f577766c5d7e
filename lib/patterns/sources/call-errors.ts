import { isDeepStrictEqual } from "node:util";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import type { Effect } from "@/lib/model/patterns";
import { type ReadCall, worked } from "@/lib/model/reading";
import { blamedError, wasSatisfied } from "@/lib/patterns/causes/blame";
import { type CallError, errorIn } from "@/lib/patterns/causes/error-cause";
import type { Examined, Occurrence } from "@/lib/patterns/source";

/** Every call that went wrong, whether it failed the conversation or the agent got round it. */
export function callErrors(conversation: Examined): Occurrence[] {
  const { calls, catalogues } = conversation;
  const errors = calls.map((call) => errorIn(call, catalogues)).filter((error) => error !== null);
  if (errors.length === 0) return [];

  const blamed = blamedError(conversation);
  const isSatisfied = wasSatisfied(conversation);
  const places = new Map(calls.map((call, place) => [call, place]));
  const lastWorked = new Map(calls.filter(worked).map((call) => [call.tool, places.get(call)]));
  const workedAfter = (call: ReadCall, tool: string) =>
    (lastWorked.get(tool) ?? -1) > (places.get(call) ?? 0);
  const lastOfCause = new Map(errors.map(({ cause, call }) => [String(cause.key), call]));

  /** The same for all of a cause's errors, so that a conversation counts under one effect. */
  function effectOf({ cause, call }: CallError): Effect {
    if (isDeepStrictEqual(cause.key, blamed?.cause.key)) return "failed";
    const last = lastOfCause.get(String(cause.key)) ?? call;
    return isSatisfied || workedAfter(last, call.tool) ? "recovered" : "unknown";
  }

  /** "Not found" is an answer, unless it stopped a write or another try then worked. */
  function mayBeTrue(error: CallError): boolean {
    const { call, failure } = error;
    if (failure !== "not_found" || effectOf(error) === "failed") return false;
    return !workedAfter(call, call.tool) && !isWrite(readToolName(call.tool).action);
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
