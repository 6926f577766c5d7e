import { splitWords } from "@/lib/language/words";
import type { FailureCause } from "@/lib/model/reading";
import { cameUpShort, worked } from "@/lib/model/reading";
import { lastOf } from "@/lib/util/collections";
import { failed, type Request, sharedTerms } from "./request";
import { byTool, type Detector, runsOf, type Signal, signalOf } from "./signal";

/** These pass by themselves, whatever is called meanwhile. */
const PASSING: (FailureCause | null)[] = ["timeout", "rate_limit", "unavailable"];
const LACKED_A_VALUE: FailureCause[] = ["not_found", "invalid_arguments"];
const SHORTEST_VALUE = 3;

/** A call for some other thing is new work, and no retry. */
function triesAgain(earlier: Request, later: Request): boolean {
  if (!failed(earlier) || earlier.ask !== later.ask) return false;
  if (earlier.reading.cause === "invalid_arguments" && later.index === earlier.index + 1)
    return true;
  const words = (call: Request) => new Set(call.values.flatMap(splitWords));
  const [before, after] = [words(earlier), words(later)];
  const shared =
    earlier.exact === null
      ? sharedTerms(earlier, later)
      : [...before].filter((word) => after.has(word)).length;
  return 2 * shared >= (earlier.exact === null ? earlier.terms().size : before.size);
}

/** The call between two others that gave the second what the first had lacked. */
function prerequisiteOf(
  calls: readonly Request[],
  first: Request,
  second: Request,
): Request | undefined {
  if (!cameUpShort(first) || !worked(second) || first.ask !== second.ask) return undefined;
  if (first.reading.cause === null || PASSING.includes(first.reading.cause)) return undefined;
  const between = calls.slice(first.index + 1, second.index).filter(worked);
  if (first.exact !== null && first.exact === second.exact)
    return between.findLast(({ effect }) => effect !== "reads");

  // After a refusal, a value that is new to the second try shows a change of plan, not a missed step.
  if (!LACKED_A_VALUE.includes(first.reading.cause)) return undefined;
  const lookUps = between.filter(({ effect }) => effect !== "writes");
  const learnt = second.values.filter(
    (value) => value.length >= SHORTEST_VALUE && !first.values.includes(value),
  );
  const shows = (value: string) => (call: Request) =>
    call.reading.text.toLowerCase().includes(value);
  const isNews = (value: string) => !calls.slice(0, first.index + 1).some(shows(value));
  return learnt.filter(isNews).flatMap((value) => lookUps.find(shows(value)) ?? [])[0];
}

/** A second try is a retry, unless another tool had to be called first. */
export const secondTries: Detector = (calls) => {
  const orders = byTool(calls).flatMap((toOneTool) =>
    toOneTool.flatMap((first, place): Signal[] => {
      const second = toOneTool[place + 1];
      const needed = second && prerequisiteOf(calls, first, second);
      if (!needed) return [];
      return [
        { ...signalOf("unusual_order", [first, needed, second], [first]), otherTool: needed.tool },
      ];
    }),
  );
  const isExplained = ({ id }: Request) => orders.some(({ waste }) => waste.has(id));
  const retries = runsOf(
    calls,
    (earlier, later) => !isExplained(earlier) && triesAgain(earlier, later),
  )
    .filter((run) => run.length > 1)
    .map((run) => signalOf("retry", run, run.slice(0, -1)));
  return [...orders, ...retries];
};

function seeksTheSame(lost: Request, found: Request): boolean {
  const sought = lost.values.map((value) => ` ${splitWords(value).join(" ")} `).join("");
  const isSought = (value: string) =>
    value.length >= SHORTEST_VALUE && sought.includes(` ${splitWords(value).join(" ")} `);
  const hasOneIntent = lost.queryIntent !== null && lost.queryIntent === found.queryIntent;
  // One shared value among several is more often a repository or an account than the subject.
  return hasOneIntent || (found.values.length > 0 && found.values.every(isSought));
}

export const detours: Detector = (calls) =>
  byTool(calls).flatMap((toOneTool) => {
    const last = lastOf(toOneTool);
    const next = calls[last.index + 1];
    const isDeadEnd =
      toOneTool.every(cameUpShort) &&
      last.effect !== "writes" &&
      !PASSING.includes(last.reading.cause);
    if (!isDeadEnd || !next || !worked(next) || next.effect === "writes") return [];
    if (next.ask !== last.ask || !seeksTheSame(last, next)) return [];
    return { ...signalOf("detour", [...toOneTool, next], toOneTool), otherTool: next.tool };
  });
