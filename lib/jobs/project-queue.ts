import type PgBoss from "pg-boss";
import { logFault } from "@/lib/runtime/log";
import { repeat } from "@/lib/runtime/repeat";

const LOOK_INTERVAL_MS = 500;
/** After this a job ends, and its project queues again behind the others. */
const TURN_MS = 10_000;
const PAUSE_AFTER_FAULT_MS = 30_000;

export interface ProjectQueue {
  name: string;
  lookEveryMs?: number;
  /** The tables say what is due, so a lost job loses no work: the next look queues another. */
  findProjects(): Promise<string[]>;
  work(projectId: string, shouldStop: () => boolean): Promise<void>;
}

/** Queues a job for each project that has work, and takes such jobs. Returns how to stop. */
export async function serveQueue(boss: PgBoss, queue: ProjectQueue): Promise<() => Promise<void>> {
  const { name, lookEveryMs = LOOK_INTERVAL_MS } = queue;
  const pausedUntil = new Map<string, number>();
  let stopping = false;

  async function takeTurn(projectId: string): Promise<void> {
    // A job that was fetched as the worker stopped must not start on a closing database.
    if (stopping) return;
    const deadline = Date.now() + TURN_MS;
    try {
      await queue.work(projectId, () => stopping || Date.now() > deadline);
    } catch (error) {
      logFault(error, `The ${name} job failed`);
      pausedUntil.set(projectId, Date.now() + PAUSE_AFTER_FAULT_MS);
    }
  }

  const workerId = await boss.work<{ projectId: string }>(name, async (jobs) => {
    for (const job of jobs) await takeTurn(job.data.projectId);
  });

  const stopLooking = repeat(`Queueing ${name} jobs`, lookEveryMs, async () => {
    for (const projectId of await queue.findProjects()) {
      if ((pausedUntil.get(projectId) ?? 0) > Date.now()) continue;
      await boss.send(name, { projectId }, { singletonKey: projectId });
      boss.notifyWorker(workerId);
    }
  });

  return () => {
    stopping = true;
    return stopLooking();
  };
}
