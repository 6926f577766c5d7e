import type { EvalCaseRow } from "@/db/schema/evals";
import type { Call } from "@/lib/model/call";
import type { Expectation, PlannedCall, RunMode } from "@/lib/model/evals";
import { holdsMark } from "@/lib/privacy/marks";
import { readCall } from "@/lib/responses/read-call";
import { formatCount } from "@/lib/util/format";
import { isJsonObject } from "@/lib/util/json";
import { plural } from "@/lib/util/text";
import { replayFault } from "./checks";

/** All that a run needs of a case. */
export interface RunnableCase extends Pick<EvalCaseRow, "id" | "kind" | "server" | "customer"> {
  title: string;
  /** In order. The last is the one to answer. */
  asks: string[];
  calls: PlannedCall[];
  expectation: Expectation;
  /** For each mode, why the case cannot be run in it, or null. */
  obstacles: Record<RunMode, string | null>;
}

export interface EvalCase
  extends RunnableCase,
    Pick<EvalCaseRow, "result" | "author" | "createdAt" | "retiredAt"> {
  patternId: string | null;
  /** Where a confirmed failure came from. */
  conversationId: string | null;
}

/** It can be run in some way, which a failure's case can only if the recorded failure fails it. */
export const isReady = ({ obstacles }: RunnableCase) => !obstacles.replay || !obstacles.model;

type Subject = Pick<RunnableCase, "title" | "asks" | "calls" | "obstacles">;

const EXPECTS_A_MASK = "The value that it expects has been masked. Say what a right answer holds.";

export function writtenSubject({ kind, ask, calls, expectation }: EvalCaseRow): Subject {
  const masked = expectation.contains.some(holdsMark) ? EXPECTS_A_MASK : null;
  const hasCalls = calls !== null && calls.length > 0;
  return {
    title: ask ?? "",
    asks: kind === "probe" || ask === null ? [] : [ask],
    calls: calls ?? [],
    obstacles: {
      replay: hasCalls ? masked : "It has no call to replay, so it needs a model.",
      model: masked,
    },
  };
}

const CANNOT_FAIL = "The recorded failure would pass it. Say what a right answer holds.";

/** A case that the failure itself would pass proves nothing, so it waits for an expectation. */
function failureObstacles(call: Call, asks: string[], expected: Expectation): Subject["obstacles"] {
  const recorded = readCall(call);
  const isUnlogged = recorded.reading.gave === "withheld" && !recorded.reading.wasTooLarge;
  // A log may keep the size of an output, and only its start or none of it.
  const wasTooLarge = (call.shape?.bytes ?? 0) > (expected.maxBytes ?? Number.POSITIVE_INFINITY);
  const wouldFail = wasTooLarge || (!isUnlogged && replayFault(expected, [recorded]) !== null);
  const { contains, filled, typed = [] } = expected;
  const isSpelledOut = contains.length + filled.length + typed.length > 0;
  const canFail = wouldFail || (isUnlogged && isSpelledOut);
  const wantsOtherTool = expected.tool !== null && expected.tool !== call.tool;

  const obstacles: Subject["obstacles"] = { replay: null, model: null };
  if (!canFail) obstacles.replay = CANNOT_FAIL;
  if (!canFail && !wantsOtherTool) obstacles.model = CANNOT_FAIL;
  if (wantsOtherTool) obstacles.replay = "It is about the choice of tool, so it needs a model.";
  if (!isJsonObject(call.arguments)) obstacles.replay = "The call's arguments were not recorded.";
  if (asks.length === 0) obstacles.model = "The conversation has no ask to give a model.";
  return obstacles;
}

const AWAITS_A_TOOL =
  "No tool could do it. Once one can, name it as the tool that a model must choose.";

export function failureSubject(
  call: Call,
  asks: string[],
  { expectation, result }: Pick<EvalCaseRow, "expectation" | "result">,
): Subject {
  // Replaying what the agent tried instead would fail for ever, new tool or not.
  const awaitsTool = result === "capability_gap" && expectation.tool === null;
  return {
    title: asks.at(-1) ?? `A call to ${call.tool}`,
    asks,
    calls: [{ tool: call.tool, arguments: isJsonObject(call.arguments) ? call.arguments : {} }],
    obstacles: awaitsTool
      ? { replay: AWAITS_A_TOOL, model: AWAITS_A_TOOL }
      : failureObstacles(call, asks, expectation),
  };
}

/** What passing takes, a phrase for each check. */
export function describeExpectation(expectation: Expectation) {
  const { contains, excludes, filled, rows, tool, typed = [], maxBytes } = expectation;
  return [
    "answers, with no error and not empty",
    ...(tool === null ? [] : [`a model chooses ${tool}`]),
    ...contains.map((passage) => `holds “${passage}”`),
    ...excludes.map((passage) => `does not hold “${passage}”`),
    ...filled.map((field) => `has “${field}” filled in`),
    ...(rows === null ? [] : [`has at least ${plural(rows, "row")}`]),
    ...typed.map(({ field, types }) => `has “${field}” of the type ${types.join(" or ")}`),
    ...(maxBytes === undefined ? [] : [`gives at most ${formatCount(maxBytes)} bytes`]),
  ];
}
