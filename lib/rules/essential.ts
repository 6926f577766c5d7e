import { subjectsOfAsk, writesAskedIn } from "@/lib/language/asks";
import { readToolName } from "@/lib/language/tool-names";
import { isWrite } from "@/lib/language/verbs";
import { splitWords, stem } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import { foundNothing, type ReadCall } from "@/lib/model/reading";
import { findingsIn, lookUpsIn } from "./findings";

/** After more calls than this, the agent may have pieced an answer together. */
const MAX_PREPARATIONS = 3;
const TEXT_REACH = 5000;

/** Whether the user cannot have been served without this call, which got nothing. */
export function wasEssential(failed: ReadCall, calls: readonly ReadCall[]): boolean {
  // An earlier empty answer to good arguments may have been the true one.
  const served = calls.filter(
    (call) =>
      call !== failed && (foundNothing(call) || !/^(error|cancelled)$/.test(call.reading.gave)),
  );
  const isRepeat = (call: ReadCall) =>
    foundNothing(failed) && call.tool === failed.tool && foundNothing(call);
  if (served.every(isRepeat)) return true;
  if (served.some((call) => call.tool === failed.tool)) return false;

  const { action, nouns } = readToolName(failed.tool);
  const asks = asksOf(calls);
  if (isWrite(action)) {
    const wroteAnyway = served.some((call) => readToolName(call.tool).action !== "read");
    return !wroteAnyway && asks.some((ask) => writesAskedIn(ask).length > 0);
  }

  const areAllRead = served.every((call) => call.reading.gave === "data" || foundNothing(call));
  if (served.length > MAX_PREPARATIONS || !areAllRead || wasAnswered(calls)) return false;
  // The ask must want what this tool alone is named for, as lineage after a search.
  const asked = subjectsOfAsk(failed.ask ?? asks.at(-1) ?? "");
  const covered = served
    .flatMap((call) => [call.tool, call.reading.text.slice(0, TEXT_REACH)])
    .flatMap(splitWords)
    .map(stem);
  return nouns.map(stem).some((noun) => asked.has(noun) && !covered.includes(noun));
}

function wasAnswered(calls: readonly ReadCall[]): boolean {
  const lookUp = lookUpsIn(calls)?.at(-1);
  const answers = (lookUp && findingsIn(calls).of(lookUp)?.answers) ?? [];
  return answers.some(({ state }) => state === "given");
}
