import { Worker } from "node:worker_threads";

export interface PlainRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string;
}

const [WAITING, SUCCEEDED, FAILED] = [0, 1, 2];

const SENDER = `
import("node:worker_threads").then(async ({ workerData: { requests, state } }) => {
  let isOk = false;
  for (const request of requests) {
    isOk = await fetch(request.url, request).then((response) => response.ok, () => false);
  }
  Atomics.store(state, 0, isOk ? ${SUCCEEDED} : ${FAILED});
  Atomics.notify(state, 0);
});`;

/**
 * Sends requests in order, and says whether the last succeeded. After `process.exit()` this
 * thread's event loop never turns again, so another thread sends while this one waits.
 */
export function blockingFetch(requests: PlainRequest[], timeoutMs: number): boolean {
  const state = new Int32Array(new SharedArrayBuffer(4));
  try {
    // No flags or variables, so that the host's preloaded modules are not loaded again.
    const settings = { eval: true, execArgv: [], env: {}, workerData: { requests, state } };
    new Worker(SENDER, settings).unref();
    Atomics.wait(state, 0, WAITING, timeoutMs);
  } catch {
    return false;
  }
  return Atomics.load(state, 0) === SUCCEEDED;
}
