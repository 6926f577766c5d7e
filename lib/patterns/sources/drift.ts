import type { Drift } from "@/db/schema/signals";
import type { Cause, Source } from "@/lib/patterns/source";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { describeChange, shows } from "@/lib/signals/drift/features";
import { readShape } from "@/lib/signals/drift/shape";
import type { ToolUse } from "@/lib/signals/observe";
import { oncePer } from "@/lib/util/collections";

function causeOf(drift: Drift): Cause {
  const { server, tool, kind, field, now, serverVersion } = drift;
  const release = serverVersion
    ? "the server version in which it began"
    : "the time at which it began";
  return {
    kind: "drift",
    server,
    key: [kind, tool, field, now],
    headline: `{tools} ${describeChange(drift, "{wording}")}`,
    whatToFix: `The tool's page gives ${release}. Undo the change if it was not meant. If it was, bring the description and the output schema up to date.`,
    result: null,
    part: null,
    effort: 1,
  };
}

const readShapeOnce = oncePer(readShape);

function hasDrifted(use: ToolUse, drift: Drift): boolean {
  const { server, tool, firstCalledAt, calls, errors, empties, shape } = use;
  if (server !== drift.server || tool !== drift.tool || firstCalledAt < drift.since) return false;
  // Once it is over, an empty answer is an ordinary one again.
  if (drift.kind === "turned_empty" && drift.hasEnded) return false;
  const wasEmpty = errors < calls && errors + empties === calls;
  return shows({ wasEmpty, shape: shape && readShapeOnce(shape) }, drift) === true;
}

/** A field that is merely new breaks nothing, unless the schema forbids it. */
export const isHarmful = ({ kind, before }: Drift) => kind !== "field_appeared" || !before;

export const drift: Source = {
  async prepare(tx, projectId) {
    const harmful = (await listDrifts(tx, projectId)).filter(isHarmful);
    return ({ calls, observed }) =>
      harmful
        .filter((each) => observed.uses.some((use) => hasDrifted(use, each)))
        .map((each) => ({
          cause: causeOf(each),
          tool: each.tool,
          wording: each.field,
          effect: "unknown",
          callIds: calls.filter(({ tool }) => tool === each.tool).map(({ id }) => id),
        }));
  },
};
