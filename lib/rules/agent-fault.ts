import type { Ruling } from "@/lib/model/grade";
import { cameUpShort, type FailureCause, foundNothing, type ReadCall } from "@/lib/model/reading";
import { sentValues } from "./arguments";
import { wasEssential } from "./essential";
import { hasNoNearTool } from "./near-tools";
import { decide, inArguments, inOutput, type RuleInput } from "./ruling";
import { catalogueFor, findBreach } from "./schemas";

/** The agent ended on a tool that the server does not have, and nothing else gave it anything. */
export function unknownTool({ calls, catalogues }: RuleInput): Ruling | null {
  const last = calls.at(-1);
  if (last?.reading.cause !== "unknown_tool") return null;
  if (calls.some((call) => call.reading.gave !== "error" || foundNothing(call))) return null;
  const isGap = hasNoNearTool(last, catalogues);
  const rest = isGap ? "the server has nothing like it" : "found no other way";
  return decide(
    isGap ? "capability_gap" : "misrouted_tool",
    "unknown_tool",
    `The agent called ${last.tool}, a tool that the server does not know, and ${rest}.`,
    [inOutput(last, "The server knows no such tool.")],
  );
}

/** These would have struck whatever the arguments were. */
const UNRELATED: (FailureCause | null)[] = [
  "timeout",
  "rate_limit",
  "access_denied",
  "unknown_tool",
];

/** The arguments break the tool's schema, by the catalogue or by the server's word, to the end. */
export function badArguments({ calls, catalogues }: RuleInput): Ruling | null {
  const last = calls.at(-1);
  if (!last || !cameUpShort(last) || UNRELATED.includes(last.reading.cause)) return null;
  if (typeof last.status === "number" && last.status > 500) return null;
  if (!wasEssential(last, calls)) return null;

  const catalogue = catalogueFor(last, catalogues);
  const breach = catalogue && findBreach(last, catalogue);
  if (breach) {
    return decide(
      "bad_arguments",
      "broken_schema",
      `The agent's arguments to ${last.tool} break its schema (${breach.problem}), and were never put right.`,
      [
        inArguments(last, `Breaks the schema: ${breach.problem}.`, breach.value),
        inOutput(last, "The call got nothing."),
      ],
    );
  }
  if (last.reading.cause !== "invalid_arguments" || mayMeanNotFound(last)) return null;
  return decide(
    "bad_arguments",
    "rejected_arguments",
    `${last.tool} rejected the agent's arguments, and they were never put right.`,
    [inOutput(last, "The server rejected the arguments.")],
  );
}

const CALLS_IT_INVALID =
  /\binvalid (\w+ )?(id|number|code|key)\b|\b(id|number|code|key) is invalid/i;
const SAYS_HOW = /\b(expected|must|should|format|required|type|use)\b/i;

/** "Invalid order id", of the id that the user gave, is another way to say "not found". */
function mayMeanNotFound(call: ReadCall): boolean {
  const message = call.reading.text.slice(0, 300);
  if (!CALLS_IT_INVALID.test(message) || SAYS_HOW.test(message)) return false;
  return sentValues(call).some(({ text }) => /\d/.test(text) && call.ask?.includes(text));
}
