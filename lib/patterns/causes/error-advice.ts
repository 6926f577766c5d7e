import type { FailureCause } from "@/lib/model/reading";
import type { Cause } from "@/lib/patterns/source";

type Advice = Pick<Cause, "headline" | "whatToFix" | "result" | "part">;

const BACK_END = { result: "tool_fault", part: "fallback" } as const;
const AGENTS_INPUT = { result: "bad_arguments", part: "planner" } as const;

export const ERROR_ADVICE: Record<FailureCause, Advice> = {
  timeout: {
    ...BACK_END,
    headline: "Calls to {tools} time out",
    whatToFix:
      "Find the slow step and bound it. When time runs out, return what is ready, or say how to ask for less.",
  },
  rate_limit: {
    ...BACK_END,
    headline: "Calls to {tools} hit a rate limit",
    whatToFix: "Raise the limit or queue the calls, and say in the error how long to wait.",
  },
  unavailable: {
    ...BACK_END,
    headline: "Calls to {tools} fail because a service is down or out of reach",
    whatToFix:
      "Retry inside the tool, fall back to a cache or another source, and say whether trying again can help.",
  },
  crash: {
    ...BACK_END,
    headline: "Calls to {tools} crash with {wording}",
    whatToFix: "Replay an example's arguments, and fix the exception.",
  },
  access_denied: {
    ...BACK_END,
    headline: "Callers of {tools} are denied access",
    whatToFix:
      "Check the credentials and scopes. Say in the error which permission is missing, and who can grant it.",
  },
  other: {
    ...BACK_END,
    headline: "Calls to {tools} fail with {wording}",
    whatToFix: "Find what raises this error, and have it name the cause and the next step.",
  },
  invalid_arguments: {
    ...AGENTS_INPUT,
    headline: "Agents get the arguments of {tools} wrong",
    whatToFix:
      "Simplify the input schema, put a valid example in the description, and have the error say what to send.",
  },
  not_found: {
    ...AGENTS_INPUT,
    headline: "Agents point {tools} at things that do not exist: {wording}",
    whatToFix:
      "Say in the description where a valid value comes from, and offer near matches in the error.",
  },
  refused: {
    ...AGENTS_INPUT,
    headline: "Calls to {tools} are refused: {wording}",
    whatToFix:
      "State the rule in the description, so that agents check it first. If the refusal is the right answer, mark it as expected.",
  },
  unknown_tool: {
    result: "misrouted_tool",
    part: "routing",
    headline: "Agents call {tools}, which the server does not have",
    whatToFix:
      "Remove the name from descriptions and prompts, or keep it as an alias. Name the right tool in the error.",
  },
};

export const UPSTREAM_ADVICE: Partial<Record<FailureCause, Advice>> = {
  access_denied: {
    ...BACK_END,
    headline: "A service behind {tools} denies it access",
    whatToFix:
      "Check the server's credentials for that service. If it will not be let in, say so, and point the agent to another source.",
  },
  rate_limit: {
    ...BACK_END,
    headline: "A service behind {tools} limits its rate",
    whatToFix: "Cache, back off or raise the quota, and pass on how long to wait.",
  },
};

export const WANTED_TOOL: Advice = {
  result: "capability_gap",
  part: null,
  headline: "Agents look for {tools}, and the server has nothing like it",
  whatToFix: "Add a tool for it. Until then, say in the error where users can do it themselves.",
};
