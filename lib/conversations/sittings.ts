import { longestPauseMs } from "@/lib/calls/threads";
import type { Call } from "@/lib/model/call";
import { lastOf, type NonEmpty } from "@/lib/util/collections";

export const MAX_SITTING_CALLS = 5_000;

// Untagged traffic that names no user may never pause, and has to be cut somewhere.
const CROWDED_CALLS = 500;
const CROWDED_PAUSE_MS = 60_000;
const MAX_UNTAGGED_CALLS = 1_500;

type Timed = Pick<Call, "timestamp">;
type Thread = Pick<Call, "outcomeId">;

/** The longest pause that a sitting of this size outlasts. Calls of one instant stay together. */
function patienceMs(thread: Thread, size: number): number {
  if (size >= MAX_SITTING_CALLS) return 0;
  if (thread.outcomeId !== null || size < CROWDED_CALLS) return longestPauseMs(thread);
  return size < MAX_UNTAGGED_CALLS ? CROWDED_PAUSE_MS : 0;
}

/**
 * Cuts a thread's calls, which are in order, into sittings: the runs that are stitched together.
 * A cut depends only on the calls before it, so a late call never disturbs an earlier sitting.
 */
export function cutIntoSittings<C extends Timed>(
  thread: Thread,
  calls: readonly C[],
): NonEmpty<C>[] {
  const sittings: NonEmpty<C>[] = [];
  for (const call of calls) {
    const current = sittings.at(-1);
    const pause = current ? call.timestamp.getTime() - lastOf(current).timestamp.getTime() : 0;
    if (current && pause <= patienceMs(thread, current.length)) current.push(call);
    else sittings.push([call]);
  }
  return sittings;
}

/** Joins the sittings that a member's split or merge spans, so that one pass sees all its calls. */
export function joinSpanned<C extends Timed>(
  sittings: readonly NonEmpty<C>[],
  spans: readonly { startedAt: Date; endedAt: Date }[],
): NonEmpty<C>[] {
  const joined: NonEmpty<C>[] = [];
  for (const sitting of sittings) {
    const current = joined.at(-1);
    const isSpanned =
      current &&
      current.length + sitting.length <= MAX_SITTING_CALLS &&
      spans.some(
        ({ startedAt, endedAt }) =>
          startedAt <= lastOf(current).timestamp && endedAt >= sitting[0].timestamp,
      );
    if (isSpanned) current.push(...sitting);
    else joined.push([...sitting]);
  }
  return joined;
}
