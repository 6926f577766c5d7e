import { complaintIn, secondPartOf, writesAskedIn } from "@/lib/language/asks";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import { looksEnglish } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import type { Ruling } from "@/lib/model/grade";
import type { FailureCause, ReadCall, Reading } from "@/lib/model/reading";
import { abstain, inArguments, inAsk, inOutput } from "./ruling";

export function complaint(calls: readonly ReadCall[]): Ruling | null {
  for (const ask of asksOf(calls).slice(1)) {
    const words = complaintIn(ask);
    if (words === null) continue;
    const reason =
      "The user came back unhappy with an answer, so what the tools returned may not be what was wanted.";
    return abstain("complaint", reason, inAsk(calls, ask, words, "Reads as a complaint."));
  }
  return null;
}

export function otherLanguage(calls: readonly ReadCall[]): Ruling | null {
  if (asksOf(calls).every((ask) => looksEnglish(ask.slice(0, 400)))) return null;
  return abstain(
    "other_language",
    "The ask is not in English, so the rules cannot tell what it wants.",
  );
}

export function writeAsked(calls: readonly ReadCall[]): Ruling | null {
  for (const ask of asksOf(calls)) {
    const [write] = writesAskedIn(ask);
    if (!write) continue;
    const reason =
      "The user asked for a change, and a clean response does not show that it was the right one.";
    return abstain("write_asked", reason, inAsk(calls, ask, write.text, "Asks for a change."));
  }
  return null;
}

/** The ask that was logged may be only the first of several, so a write puts it in doubt. */
export function unaskedWrite(calls: readonly ReadCall[]): Ruling | null {
  const write = calls.find(({ tool }) => {
    const { verb, action } = readToolName(tool);
    // Tools that turn a name into an id are called `resolve_…`.
    return isWrite(action) && verb !== "resolve";
  });
  if (!write) return null;
  const reason = `The agent called ${write.tool}, which makes a change, and a clean response does not show that it was the right one.`;
  return abstain("unasked_write", reason, [inArguments(write, "Makes a change.", null)]);
}

export const SEVERAL_PARTS =
  "The ask has several parts, and the rules cannot tell whether each was answered.";

export function severalParts(calls: readonly ReadCall[]): Ruling | null {
  for (const ask of asksOf(calls)) {
    const part = secondPartOf(ask);
    if (!part) continue;
    const evidence = inAsk(calls, ask, part.text, "Another part of the ask.");
    return abstain("several_parts", SEVERAL_PARTS, evidence);
  }
  return null;
}

const ASKS_ABOUT_FAILURE =
  /\b(fail\w*|succe\w+|errors?|exceptions?|logs?|crash\w*|wrong|down|healthy|reachable|time ?outs?|limits?|quota)\b/i;

/** Under a clean status, "connection refused" may be the very thing that the user asked to see. */
export function wantedError(calls: readonly ReadCall[]): Ruling | null {
  const call = calls.at(-1);
  if (call?.reading.gave !== "error" || call.reading.isReported || call.reading.meaning)
    return null;
  if (call.reading.text.includes(`tool ${call.tool}`)) return null;
  if (!asksOf(calls).some((ask) => ASKS_ABOUT_FAILURE.test(ask.slice(0, 400)))) return null;
  const reason = `${call.tool} answered with what reads as an error, but the user was asking about one.`;
  return abstain("error_may_be_wanted", reason, [inOutput(call, "An error, or the answer.")]);
}

const FAILED_BECAUSE: Partial<Record<FailureCause, string>> = {
  access_denied: "was denied access, which may be right for this user",
  refused: "refused the request, which may be the right answer",
};

function whyUnsettled({ gave, cause, wasTooLarge }: Reading): [rule: string, why: string] {
  if (wasTooLarge)
    return [
      "output_lost",
      "returned more than the client would take, so what the agent saw is unknown",
    ];
  if (cause === "not_found")
    return ["not_found", "said that there is no such thing, which may be the true answer"];
  if (gave === "nothing") return ["empty_result", "came back empty, which may be the true answer"];
  if (gave === "withheld")
    return ["output_unseen", "returned something that the log does not keep"];
  if (gave === "cancelled")
    return ["cancelled", "was cancelled, or asked for more input, which is nobody's fault"];
  if (gave === "unclear")
    return ["unclear_reply", "gave a reply that is not plainly data, nothing or an error"];
  const unplaced =
    "failed, but it is not plain whose fault that was, or that the user went without";
  return ["unclear_failure", FAILED_BECAUSE[cause ?? "other"] ?? unplaced];
}

/** Why the last output settles nothing. Null when it is data. */
export function unclearOutput(calls: readonly ReadCall[]): Ruling | null {
  const call = calls.at(-1);
  if (!call || call.reading.gave === "data") return null;
  const [rule, why] = whyUnsettled(call.reading);
  const evidence =
    call.response === null && call.error === null
      ? []
      : [inOutput(call, "How the last call ended.")];
  return abstain(rule, `${call.tool} ${why}.`, evidence);
}
