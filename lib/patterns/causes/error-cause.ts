import { readToolName } from "@/lib/language/tool-names";
import type { Catalogue } from "@/lib/model/catalogue";
import { cameUpShort, type FailureCause, type ReadCall } from "@/lib/model/reading";
import type { Cause } from "@/lib/patterns/source";
import { hasNoNearTool } from "@/lib/rules/near-tools";
import { catalogueFor, findBreach } from "@/lib/rules/schemas";
import { isJsonObject } from "@/lib/util/json";
import { ERROR_ADVICE, UPSTREAM_ADVICE, WANTED_TOOL } from "./error-advice";
import { termsOf, wordingOf } from "./wording";

export interface CallError {
  call: ReadCall;
  failure: FailureCause;
  cause: Cause;
  wording: string | null;
}

/** These name the cause in themselves, however they are worded. For the rest, the words do. */
const ONE_CAUSE_A_TOOL: readonly FailureCause[] = [
  "timeout",
  "rate_limit",
  "unavailable",
  "access_denied",
  "unknown_tool",
];

const SIGNS_OF_UPSTREAM =
  /https?:\/\/|\bupstream\b|\b(failed|unable) to fetch\b|\b(returned|responded|replied)\b|\bstatus code\b/i;

function argumentNames(call: ReadCall, catalogues: readonly Catalogue[]): string[] {
  const listed = catalogueFor(call, catalogues)?.tools.find(({ name }) => name === call.tool);
  const taken = listed?.inputSchema?.properties ?? call.arguments;
  return isJsonObject(taken) ? Object.keys(taken) : [];
}

/** Tools that name the same object and take the same arguments confuse agents in the same way. */
export function argumentsCause(call: ReadCall, catalogues: readonly Catalogue[]): Cause {
  const { server, tool } = call;
  return {
    ...ERROR_ADVICE.invalid_arguments,
    kind: "error",
    server,
    key: ["invalid_arguments", tool],
    likeness: {
      scope: ["invalid_arguments", readToolName(tool).nouns.join(" ") || tool],
      terms: argumentNames(call, catalogues),
      threshold: 0.5,
    },
  };
}

function causeOf(call: ReadCall, failure: FailureCause, wording: string): Cause {
  const { server, tool, reading } = call;
  const upstream = SIGNS_OF_UPSTREAM.test(reading.text.slice(0, 600)) && UPSTREAM_ADVICE[failure];
  if (upstream) {
    return { ...upstream, kind: "error", server, key: ["upstream", failure, tool], upstream: true };
  }
  const known = { ...ERROR_ADVICE[failure], kind: "error" as const, server };
  if (ONE_CAUSE_A_TOOL.includes(failure)) return { ...known, key: [failure, tool] };

  const terms = termsOf(wording);
  // One refusal in two tools is one rule. One exception, or a bare "failed", is usually two bugs.
  const spansTools = failure !== "crash" && terms.length > 1;
  return {
    ...known,
    key: [failure, tool, ...terms],
    likeness: { scope: [failure, spansTools ? null : tool], terms, threshold: 0.7 },
  };
}

/** A breach of the schema explains an empty answer or a vague error, but not an outage. */
function breachIn(call: ReadCall, catalogues: readonly Catalogue[]): string | null {
  const { cause } = call.reading;
  if (!cameUpShort(call)) return null;
  if (cause !== null && ONE_CAUSE_A_TOOL.includes(cause)) return null;
  const catalogue = catalogueFor(call, catalogues);
  return (catalogue && findBreach(call, catalogue)?.problem) ?? null;
}

/** Null for a call that did not go wrong, and for too large an output, which is friction. */
export function errorIn(call: ReadCall, catalogues: readonly Catalogue[]): CallError | null {
  if (call.reading.wasTooLarge) return null;
  const breach = breachIn(call, catalogues);
  const failure = breach ? "invalid_arguments" : call.reading.cause;
  if (failure === null) return null;

  const message = breach ?? call.reading.text;
  const isOfArguments = failure === "invalid_arguments";
  const wording = wordingOf(message, [call], isOfArguments);
  if (failure === "unknown_tool" && hasNoNearTool(call, catalogues)) {
    const { server, tool } = call;
    const cause: Cause = { ...WANTED_TOOL, kind: "error", server, key: ["wanted_tool", tool] };
    return { call, failure, cause, wording: wording || null };
  }
  const cause = isOfArguments ? argumentsCause(call, catalogues) : causeOf(call, failure, wording);
  return { call, failure, cause, wording: wording || null };
}
