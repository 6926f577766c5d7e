import { rm } from "node:fs/promises";
import path from "node:path";
import { lock } from "proper-lockfile";
import { type EngineOptions, startEngine } from "./engine";
import { type Gate, openGate } from "./gate";
import { socketPathIn } from "./socket";

/** How long the lock of a process that was killed stays in the way. */
export const STALE_LOCK_MS = 5_000;

export interface Host {
  gate: Gate;
  /** Waits for the gate's clients to leave. */
  close(): Promise<void>;
}

/**
 * Runs the embedded database in this process, or gives null when another process has it. PGlite
 * itself would let both open the folder, and they would corrupt it.
 */
export async function hostDatabase(
  dataFolder: string,
  socketFolder: string,
  options: EngineOptions,
): Promise<Host | null> {
  const files = path.join(dataFolder, "database");
  const unlock = await lock(files, { realpath: false, stale: STALE_LOCK_MS }).catch((error) => {
    if (error.code === "ELOCKED") return null;
    throw error;
  });
  if (!unlock) return null;

  const socketPath = socketPathIn(socketFolder);
  await rm(socketPath, { force: true });
  // The socket answers before the database opens, so that nobody takes a slow start for a crash.
  const starting = startEngine(files, options);
  const gate = await openGate(starting, socketPath);
  const engine = await starting;

  return {
    gate,
    async close() {
      await gate.drain();
      await engine.close();
      await unlock();
    },
  };
}
