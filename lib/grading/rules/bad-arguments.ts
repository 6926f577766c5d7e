import { writesAskedIn } from "@/lib/grading/language/asks";
import { readToolName } from "@/lib/grading/language/tool-names";
import { isWrite } from "@/lib/grading/language/verbs";
import { splitWords, stem } from "@/lib/grading/language/words";
import { asksOf } from "@/lib/model/call";
import type { Ruling } from "@/lib/model/grade";
import type { FailureCause, ReadCall } from "@/lib/model/reading";
import { catalogueFor } from "./catalogues";
import { decide, inArguments, inOutput, type RuleInput } from "./ruling";
import { findBreach } from "./schemas";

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
  if (!last || !gotNothing(last) || UNRELATED.includes(last.reading.cause)) return null;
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
  if (last.reading.cause !== "invalid_arguments") return null;
  return decide(
    "bad_arguments",
    "rejected_arguments",
    `${last.tool} rejected the agent's arguments, and they were never put right.`,
    [inOutput(last, "The server rejected the arguments.")],
  );
}

function gotNothing({ reading }: ReadCall): boolean {
  return reading.kind === "error" || reading.kind === "empty";
}

/** Whether the user cannot have been served without this call. */
function wasEssential(failed: ReadCall, calls: readonly ReadCall[]): boolean {
  // An earlier empty answer to good arguments may have been the true one.
  const served = calls.filter((call) => call !== failed && call.reading.kind !== "error");
  const isRepeat = (call: ReadCall) =>
    failed.reading.kind === "empty" && call.tool === failed.tool && gotNothing(call);
  if (served.every(isRepeat)) return true;
  if (served.some((call) => call.tool === failed.tool)) return false;

  const { action, nouns } = readToolName(failed.tool);
  const asks = asksOf(calls);
  if (isWrite(action)) {
    const wroteAnyway = served.some((call) => readToolName(call.tool).action !== "read");
    return !wroteAnyway && asks.some((ask) => writesAskedIn(ask).length > 0);
  }
  // Otherwise the ask must want what this tool alone is named for, as lineage after a search.
  const asked = new Set(asks.flatMap((ask) => splitWords(ask.slice(0, 400))).map(stem));
  const covered = served
    .flatMap((call) => [call.tool, call.reading.text.slice(0, 5000)])
    .flatMap(splitWords)
    .map(stem);
  return (
    served.length <= 3 && nouns.map(stem).some((noun) => asked.has(noun) && !covered.includes(noun))
  );
}
