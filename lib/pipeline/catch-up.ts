import type { Database } from "@/db/client";
import { classifyDue } from "@/lib/taxonomy/classify-due";
import { settleAroundFaults } from "./set-aside";

export interface CatchUpOptions {
  settleSeconds: number;
  /** Asked between batches. */
  shouldStop?: () => boolean;
}

/** Stitches, grades and classifies what is due in a project. Any number may run at once. */
export async function catchUp(
  db: Database,
  projectId: string,
  { settleSeconds, shouldStop = () => false }: CatchUpOptions,
): Promise<void> {
  for (const doBatch of [
    () => settleAroundFaults(db, projectId, settleSeconds),
    () => classifyDue(db, projectId),
  ]) {
    let done = await doBatch();
    while (done > 0 && !shouldStop()) done = await doBatch();
  }
}
