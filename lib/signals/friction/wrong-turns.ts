import { splitWords } from "@/lib/language/words";
import type { FailureCause } from "@/lib/model/reading";
import { cameUpShort, worked } from "@/lib/model/reading";
import { lastOf } from "@/lib/util/collections";
import { firstShowing } from "./first-showing";
import { failed, type Request, sharedTerms } from "./request";
import { byTool, type Detector, runsOf, type Signal, signalOf } from "./signal";

/** These pass by themselves, whatever is called meanwhile. */
const PASSING: (FailureCause | null)[] = ["timeout", "rate_limit", "unavailable"];
const LACKED_A_VALUE: (FailureCause | null)[] = ["not_found", "invalid_arguments"];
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

/** A call to a tool, and the next call to it. */
type Tries = [first: Request, second: Request];

function mayHaveLackedAStep([first, second]: Tries): boolean {
  if (!cameUpShort(first) || !worked(second) || first.ask !== second.ask) return false;
  const { cause } = first.reading;
  return cause !== null && !PASSING.includes(cause) && second.index > first.index + 1;
}

/** After a refusal, a value that is new to the second try shows a change of plan, not a missed step. */
function valuesLearnt([first, second]: Tries): string[] {
  if (!LACKED_A_VALUE.includes(first.reading.cause)) return [];
  return second.values.filter(
    (value) => value.length >= SHORTEST_VALUE && !first.values.includes(value),
  );
}

/** Tries between which another call gave the second what the first had lacked. */
function unusualOrders(calls: readonly Request[]): Signal[] {
  const pairs = byTool(calls)
    .flatMap((toOneTool) =>
      toOneTool.slice(1).map((second, place): Tries => [toOneTool[place] ?? second, second]),
    )
    .filter(mayHaveLackedAStep);
  if (pairs.length === 0) return [];
  const shownAt = firstShowing(calls, pairs.flatMap(valuesLearnt));
  let action: Request | undefined;
  const latestActions = calls.map((call) => {
    if (worked(call) && call.effect !== "reads") action = call;
    return action;
  });

  function prerequisiteOf([first, second]: Tries): Request | undefined {
    if (first.exact !== null && first.exact === second.exact) {
      const latest = latestActions[second.index - 1];
      return latest && latest.index > first.index ? latest : undefined;
    }
    for (const value of valuesLearnt([first, second])) {
      // A value that an earlier call showed is no news.
      for (let at = shownAt.get(value) ?? -1; at > first.index && at < second.index; at++) {
        const call = calls[at];
        const isLookUp = call && worked(call) && call.effect !== "writes";
        if (isLookUp && call.reading.text.toLowerCase().includes(value)) return call;
      }
    }
  }

  return pairs.flatMap(([first, second]) => {
    const needed = prerequisiteOf([first, second]);
    if (!needed) return [];
    return {
      ...signalOf("unusual_order", [first, needed, second], [first]),
      otherTool: needed.tool,
    };
  });
}

/** A second try is a retry, unless another tool had to be called first. */
export const secondTries: Detector = (calls) => {
  if (!calls.some(cameUpShort)) return [];
  const orders = unusualOrders(calls);
  const explained = new Set(orders.map(({ callIds }) => callIds[0]));
  const retries = runsOf(
    calls,
    2,
    (earlier, later) => !explained.has(earlier.id) && triesAgain(earlier, later),
  ).map((run) => signalOf("retry", run, run.slice(0, -1)));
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
  byTool(calls.some(cameUpShort) ? calls : []).flatMap((toOneTool) => {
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
