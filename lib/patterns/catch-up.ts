import type { Database } from "@/db/client";
import { examineDue } from "./examine-due";
import { followUp } from "./fixes/follow-up";

interface CatchUpOptions {
  /** Fixes that were measured more recently than this are left alone. */
  followUpSeconds?: number;
  /** Asked between batches. */
  shouldStop?: () => boolean;
}

/** Brings a project's patterns up to date with its grades, then measures its fixes. */
export async function catchUpPatterns(
  db: Database,
  projectId: string,
  { followUpSeconds = 0, shouldStop = () => false }: CatchUpOptions = {},
): Promise<void> {
  let done = await examineDue(db, projectId);
  while (done > 0 && !shouldStop()) done = await examineDue(db, projectId);
  await followUp(db, projectId, followUpSeconds);
}
