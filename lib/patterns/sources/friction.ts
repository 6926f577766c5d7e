import { isFriction, type SignalKind } from "@/lib/model/signals";
import { wasSatisfied } from "@/lib/patterns/causes/blame";
import type { Cause, Examined, Occurrence } from "@/lib/patterns/source";
import { wasteOf } from "@/lib/signals/friction/signal";

type Advice = Pick<Cause, "headline" | "whatToFix" | "part" | "effort">;

/** A retry has none: the error behind it is a pattern already. */
const ADVICE: Record<Exclude<SignalKind, "retry">, Advice> = {
  tightening_filters: {
    headline: "Agents narrow their query to {tools} step by step",
    whatToFix: "Say in the description which filters there are, and what is included by default.",
    part: "planner",
    effort: 1,
  },
  redundant_call: {
    headline: "Agents repeat a call to {tools}, and get the same answer",
    whatToFix: "Make the answer say that it is complete and, if it is empty, what to try instead.",
    part: "planner",
  },
  pagination: {
    headline: "Agents page through {tools} to gather everything by hand",
    whatToFix:
      "Return a total, and offer counts by a field. If a tool does that already, name it in this one's description.",
    part: "completion",
  },
  detour: {
    headline: "Agents try {tools} when the answer is in {wording}",
    whatToFix: "Say in each description what the tool is not for, and which one is.",
    part: "routing",
    effort: 1,
  },
  unusual_order: {
    headline: "Agents call {tools} before {wording}, which it needs first",
    whatToFix:
      "Say in the description and in the error what must be called first, or do that step for the agent.",
    part: "planner",
    effort: 1,
  },
  repeated_ask: {
    headline: "Users ask again after an answer from {tools}",
    whatToFix: "Read the examples for what the first answer left out.",
    part: "completion",
  },
  output_too_large: {
    headline: "Output of {tools} is too large for the client",
    whatToFix:
      "Keep each answer under about 25,000 tokens: fewer fields and rows by default, with a way to ask for more.",
    part: "completion",
  },
};

export function friction(conversation: Examined): Occurrence[] {
  const isSatisfied = wasSatisfied(conversation);
  return conversation.observed.signals.flatMap((signal) => {
    const { kind, server, tool, otherTool = null, callIds } = signal;
    if (!isFriction(kind) || kind === "retry") return [];
    // A server that caps no output has one fault, however many tools show it.
    const key = kind === "output_too_large" ? [kind] : [kind, tool, otherTool];
    const cause: Cause = { ...ADVICE[kind], kind: "friction", server, key, result: null };
    const effect = isSatisfied || otherTool ? "recovered" : "unknown";
    return { cause, tool, wording: otherTool, effect, callIds, ...wasteOf([signal]) };
  });
}
