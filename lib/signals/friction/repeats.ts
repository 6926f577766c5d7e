import { worked } from "@/lib/model/reading";
import { distinct, groupBy, lastOf } from "@/lib/util/collections";
import { failed, type Request, sameQuery, sharedTerms } from "./request";
import { byTool, type Detector, runsOf, signalOf } from "./signal";

const FEWEST_IN_A_RUN = 3;
/** Quicker than this, an agent is not waiting for anything. */
const POLLING_GAP_MS = 20_000;
const FULL_PAGE_ROWS = 10;

function narrows(earlier: Request, later: Request): boolean {
  const grew = (later.shape?.rowCount ?? 0) > (earlier.shape?.rowCount ?? Infinity);
  const hadTooMuch = worked(earlier) || earlier.reading.wasTooLarge;
  if (grew || !hadTooMuch) return false;
  const { size } = earlier.terms();
  return later.terms().size > size && sharedTerms(earlier, later) === size;
}

export const tighteningFilters: Detector = (calls) => {
  const reads = calls.filter(({ effect }) => effect !== "writes");
  return runsOf(reads, FEWEST_IN_A_RUN, narrows).map((run) =>
    signalOf("tightening_filters", run, run.slice(0, -1)),
  );
};

function isNextPage(earlier: Request, later: Request): boolean {
  if (later.exact !== null) return later.page !== "" && later.page !== earlier.page;
  // Without values, a page shows by being full, and the same size as the next or larger.
  const [rows, next] = [earlier.shape?.rowCount ?? 0, later.shape?.rowCount ?? Infinity];
  return rows >= FULL_PAGE_ROWS && rows % FULL_PAGE_ROWS === 0 && next <= rows;
}

function turnsPage(earlier: Request, later: Request): boolean {
  if (!worked(earlier) || failed(later)) return false;
  return isNextPage(earlier, later) && sameQuery(earlier, later);
}

export const pagination: Detector = (calls) =>
  runsOf(calls, FEWEST_IN_A_RUN, turnsPage).map((run) => signalOf("pagination", run, run.slice(1)));

/** For each call, the index of the latest other call before it that may have changed something. */
function latestChanges(calls: readonly Request[]): number[] {
  let latest: Request | undefined;
  let beforeThat = -1;
  return calls.map((call) => {
    const isRepeat = call.exact === latest?.exact;
    const index = isRepeat ? beforeThat : (latest?.index ?? -1);
    if (call.effect !== "reads") [latest, beforeThat] = [call, index];
    return index;
  });
}

function sameCalls(calls: readonly Request[]): Request[][] {
  const comparable = calls.filter(
    (call) => call.exact !== null && call.effect !== "writes" && !failed(call),
  );
  return byTool(comparable)
    .flatMap((toOneTool) => [...groupBy(toOneTool, ({ exact }) => exact).values()])
    .filter((same) => same.length > 1);
}

/** Polling and redundancy both repeat a call. Only the pauses tell them apart. */
export const repeatedCalls: Detector = (calls) => {
  if (distinct(calls.map(({ exact }) => exact)).length === calls.length) return [];
  const changes = latestChanges(calls);
  return sameCalls(calls)
    .flatMap((same) =>
      runsOf(same, 2, (a, b) => a.ask === b.ask && (changes[b.index] ?? -1) <= a.index),
    )
    .flatMap((run) => {
      const gap = (lastOf(run).timestamp.getTime() - run[0].timestamp.getTime()) / (run.length - 1);
      if (run.length >= FEWEST_IN_A_RUN && gap >= POLLING_GAP_MS)
        return signalOf("polling", run, run.slice(0, -1));

      const isSame = (a: Request, b: Request) =>
        (a.reading.gave !== "withheld" || a.reading.wasTooLarge) &&
        a.reading.gave !== "cancelled" &&
        a.reading.text === b.reading.text;
      return runsOf(run, 2, isSame)
        .filter((same) => same[0].effect === "reads")
        .map((same) => signalOf("redundant_call", same, same.slice(1)));
    });
};
