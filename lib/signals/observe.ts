import type { recoveries, toolUses } from "@/db/schema/signals";
import { type Gave, hidesError, type ReadCall, worked } from "@/lib/model/reading";
import { isFriction, isReport } from "@/lib/model/signals";
import { groupBy, type NonEmpty, sum } from "@/lib/util/collections";
import { shapeOf } from "./drift/shape";
import { fanOuts, oversizedOutputs, sentBytes, unusedOutputs } from "./friction/bulk";
import { repeatedAsks } from "./friction/repeated-asks";
import { pagination, repeatedCalls, tighteningFilters } from "./friction/repeats";
import { asRequest, bounded, failed, type Request } from "./friction/request";
import { byTool, type Detector, type Signal, toolKeyOf, wasteOf } from "./friction/signal";
import { detours, secondTries } from "./friction/wrong-turns";
import { type ProblemReport, readReport } from "./reports/read-report";

type Placed = "projectId" | "conversationId" | "position";

export type ToolUse = Omit<typeof toolUses.$inferSelect, Placed | "shapeId"> & {
  shape: string[] | null;
};
export type Recovery = Omit<typeof recoveries.$inferSelect, Placed>;

/** All that one conversation shows of its tools' health. None of it depends on a grade. */
export interface Observation {
  uses: ToolUse[];
  signals: Signal[];
  recoveries: Recovery[];
  reports: ProblemReport[];
}

export const NOTHING_OBSERVED: Observation = { uses: [], signals: [], recoveries: [], reports: [] };

/** The friction and the habits that are looked for. */
const DETECTORS: Detector[] = [
  tighteningFilters,
  pagination,
  repeatedCalls,
  secondTries,
  detours,
  repeatedAsks,
  oversizedOutputs,
  fanOuts,
  unusedOutputs,
];

/** Enough to see every field, without walking each of a thousand pages. */
const ANSWERS_SHAPED = 5;

function totalsOf(
  calls: NonEmpty<Request>,
  frictionByTool: ReadonlyMap<string, Signal[]>,
): ToolUse {
  const [{ server, tool, timestamp, serverVersion }] = calls;
  const friction = frictionByTool.get(toolKeyOf(calls[0])) ?? [];
  const durations = calls.map(({ durationMs }) => durationMs).filter((ms) => ms !== null);
  const sized = calls.filter(({ response, shape }) => response !== null || shape?.bytes != null);
  const answers = calls.filter(({ reading }) => reading.gave === "data").slice(0, ANSWERS_SHAPED);
  const count = (gave: Gave) => calls.filter(({ reading }) => reading.gave === gave).length;
  return {
    server,
    tool,
    serverVersion,
    firstCalledAt: timestamp,
    calls: calls.length,
    errors: count("error"),
    hiddenErrors: calls.filter(hidesError).length,
    empties: count("nothing"),
    cancelled: count("cancelled"),
    unclear: count("unclear"),
    timedCalls: durations.length,
    durationMs: sum(durations.map(bounded)),
    sizedCalls: sized.length,
    bytes: Math.round(sum(sized.map(sentBytes))),
    hasFriction: friction.length > 0,
    ...wasteOf(friction),
    shape: shapeOf(answers.map(({ reading }) => reading.data)),
  };
}

function recoveriesIn(toOneTool: readonly Request[]): Recovery[] {
  return [...groupBy(toOneTool.filter(failed), ({ reading }) => reading.cause ?? "other")].map(
    ([cause, [error]]) => {
      const mended = toOneTool.find((call) => call.index > error.index && worked(call));
      return {
        server: error.server,
        tool: error.tool,
        cause,
        callsTaken: mended ? mended.index - error.index : null,
        millisecondsTaken: mended ? mended.timestamp.getTime() - error.timestamp.getTime() : null,
      };
    },
  );
}

export function observe(calls: readonly ReadCall[]): Observation {
  const requests = calls.filter((call) => !isReport(call)).map(asRequest);
  const signals = DETECTORS.flatMap((detect) => detect(requests));
  const friction = groupBy(
    signals.filter(({ kind }) => isFriction(kind)),
    toolKeyOf,
  );
  const tools = byTool(requests);
  return {
    signals,
    uses: tools.map((toOneTool) => totalsOf(toOneTool, friction)),
    recoveries: tools.flatMap(recoveriesIn),
    // One that the server refused is usually sent again, mended.
    reports: calls.filter((call) => isReport(call) && !failed(call)).map(readReport),
  };
}
