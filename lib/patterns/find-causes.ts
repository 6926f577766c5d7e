import type { Database } from "@/db/client";
import { withoutReports } from "@/lib/model/signals";
import { logFault } from "@/lib/runtime/log";
import { NOTHING_OBSERVED, observe } from "@/lib/signals/observe";
import type { Examined, Finder, Occurrence, Source } from "./source";
import { callErrors } from "./sources/call-errors";
import { drift } from "./sources/drift";
import { friction } from "./sources/friction";
import { reports } from "./sources/reports";
import { silentFailures } from "./sources/silent-failures";

/** Everything that feeds the fix list. After a change here, raise `RULES_VERSION`. */
const SOURCES: readonly Source[] = [callErrors, silentFailures, friction, drift, reports];

export interface Findings {
  conversation: Examined;
  found: Occurrence[];
  startedAt: Date;
  revisionId: string;
}

/** One conversation that trips a detector or a source still gets its verdict. */
function orElse<Value>(fallback: Value, find: () => Value): Value {
  try {
    return find();
  } catch (error) {
    logFault(error, "Looking for signals and causes failed on a conversation");
    return fallback;
  }
}

/** The signals and the causes in each conversation. Its calls include any problem reports. */
export async function findCauses(
  db: Database,
  projectId: string,
  graded: readonly (Omit<Examined, "observed"> & { revisionId: string })[],
  sources = SOURCES,
): Promise<Findings[]> {
  const finders: Finder[] = [];
  for (const source of sources) {
    finders.push("prepare" in source ? await source.prepare(db, projectId) : source);
  }
  return graded.map(({ id, revisionId, calls, catalogues, grade }) => {
    const observed = orElse(NOTHING_OBSERVED, () => observe(calls));
    const conversation = { id, calls: withoutReports(calls), catalogues, grade, observed };
    const found = finders.flatMap((find) => orElse([], () => find(conversation)));
    return { conversation, found, revisionId, startedAt: calls[0].timestamp };
  });
}
