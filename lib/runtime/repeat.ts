import { setTimeout as sleep } from "node:timers/promises";
import { logFault } from "./log";

/**
 * Runs a task after each pause, never twice at once, and logs a failure without giving up.
 * The function returned stops it, and waits for a run that is under way.
 */
export function repeat(
  name: string,
  pauseMs: number,
  task: () => Promise<void>,
): () => Promise<void> {
  const stopping = new AbortController();
  const pause = () => sleep(pauseMs, true, { signal: stopping.signal }).catch(() => false);

  async function loop(): Promise<void> {
    while (await pause()) {
      await task().catch((error) => logFault(error, `${name} failed`));
    }
  }

  const finished = loop();
  return () => {
    stopping.abort();
    return finished;
  };
}
