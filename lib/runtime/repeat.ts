import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/util/errors";
import { logFault, rootCause } from "./log";

/**
 * Runs a task after each pause, never twice at once, and logs a failure without giving up.
 * The function returned stops it, and waits for a run that is under way.
 */
export function repeat(
  name: string,
  pauseMs: number,
  task: (stopping: AbortSignal) => Promise<void>,
): () => Promise<void> {
  const stopping = new AbortController();
  const pause = () => sleep(pauseMs, true, { signal: stopping.signal }).catch(() => false);

  async function loop(): Promise<void> {
    let lastFault: string | null = null;
    while (await pause()) {
      try {
        await task(stopping.signal);
        lastFault = null;
      } catch (error) {
        // An outage would otherwise fill the log with one line.
        const fault = messageOf(rootCause(error));
        if (fault !== lastFault) logFault(error, `${name} failed`);
        lastFault = fault;
      }
    }
  }

  const finished = loop();
  return () => {
    stopping.abort();
    return finished;
  };
}
