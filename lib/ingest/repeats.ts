import type { Call } from "@/lib/model/call";
import { type DigestedCall, redigest } from "./digest";

/** What tells two calls apart when a log reuses its ids, as JSON-RPC does. */
const IDENTITY = {
  tool: "tool",
  customer: "customer",
  user: "user",
  sessionId: "session",
} as const;

/** Why a record cannot be the call that already has its id, or null when it can. */
export function conflictBetween(known: Call, repeat: Call): string | null {
  const differing = (Object.keys(IDENTITY) as (keyof typeof IDENTITY)[]).find(
    (key) => known[key] !== null && repeat[key] !== null && known[key] !== repeat[key],
  );
  if (!differing) return null;
  return `the id "${repeat.id}" belongs to a call of another ${IDENTITY[differing]}`;
}

/** A repeat adds what was missing and replaces nothing, so a sparse one can do no harm. */
export function fillGaps<Known extends DigestedCall>(known: Known, repeat: DigestedCall): Known {
  const said = Object.entries(known).filter(([, value]) => value !== null);
  const { timestamp, timedOnArrival } =
    known.timedOnArrival && !repeat.timedOnArrival ? repeat : known;
  const filled = { ...known, ...repeat, ...Object.fromEntries(said) };
  return redigest({ ...filled, timestamp, timedOnArrival, importId: known.importId });
}
