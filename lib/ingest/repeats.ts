import type { Call } from "@/lib/model/call";
import { type DigestedCall, redigest } from "./digest";

/** Why a record cannot be the call that already has its id, or null when it can. */
export function conflictBetween(known: Call, repeat: Call): string | null {
  const prefix = `the id "${repeat.id}" belongs to a call`;
  if (known.tool !== repeat.tool) return `${prefix} of another tool`;
  const bothNamed = known.customer !== null && repeat.customer !== null;
  return bothNamed && known.customer !== repeat.customer ? `${prefix} of another customer` : null;
}

/** A repeat adds what was missing and replaces nothing, so a sparse one can do no harm. */
export function fillGaps<Known extends DigestedCall>(known: Known, repeat: DigestedCall): Known {
  const said = Object.entries(known).filter(([, value]) => value !== null);
  const { timestamp, timedOnArrival } =
    known.timedOnArrival && !repeat.timedOnArrival ? repeat : known;
  const filled = { ...known, ...repeat, ...Object.fromEntries(said) };
  return redigest({ ...filled, timestamp, timedOnArrival, importId: known.importId });
}
