import type { Database } from "@/db/client";
import { isOutage } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { growOver } from "./grow-over";
import { adopt, CONVERSATIONS_COUNTED, candidatesFrom, type Misfit, nextRound } from "./growth";
import { loadJudgedKeys } from "./judged-intents";
import { loadMisfits, MISFITS_READ } from "./load-candidates";
import { loadJobs, settledIds } from "./load-jobs";
import type { Taxonomy } from "./taxonomy";
import { loadRefileFrom, loadTaxonomy, saveTaxonomy } from "./taxonomy-store";

/**
 * A conversation that is content stays so as the taxonomy grows, unless a new intent takes it from
 * a curated one. Without those, these misfits are all that any later round could see.
 */
function holdsEveryLaterMisfit(taxonomy: Taxonomy, misfits: readonly Misfit[]): boolean {
  return misfits.length < MISFITS_READ && !taxonomy.intents.some(({ curated }) => curated);
}

/** In the order of the misfits. */
async function jobsOf(db: Database, projectId: string, misfits: readonly Misfit[]) {
  const ids = misfits.map(({ conversationId }) => conversationId);
  const judgedKeys = await loadJudgedKeys(db, projectId, ids);
  const jobs = new Map((await loadJobs(db, projectId, ids)).map(({ id, job }) => [id, job]));
  return ids.flatMap((id) => {
    const job = jobs.get(id);
    return job ? [{ id, job, judgedKey: judgedKeys.get(id) }] : [];
  });
}

/**
 * Takes up what the conversations suggest. Each saved taxonomy has the whole project classified
 * again, so where it can, this plays the later rounds too before it saves. The caller holds the lock.
 */
export async function grow(tx: Database, projectId: string): Promise<void> {
  // The suggestions are out of date until the last change has been applied.
  if ((await loadRefileFrom(tx, projectId)) !== null) return;
  const misfits = await loadMisfits(tx, projectId);
  if (misfits.length === 0) return;
  const taxonomy = await loadTaxonomy(tx, projectId);
  const candidates = candidatesFrom(misfits, taxonomy.dismissedKeys);
  if (candidates.length === 0) return;
  const count = await tx.$count(
    settledIds(tx, projectId).limit(CONVERSATIONS_COUNTED).as("counted"),
  );
  const round = nextRound(taxonomy, candidates, count);
  if (round.length === 0) return;

  const grown = adopt(taxonomy, round);
  if (!holdsEveryLaterMisfit(taxonomy, misfits)) return saveTaxonomy(tx, projectId, grown);

  const played = await tx
    .transaction(async (savepoint) =>
      growOver(grown, await jobsOf(savepoint, projectId, misfits), count),
    )
    .catch((error) => {
      if (isOutage(error)) throw error;
      // The ordinary rounds get around a conversation that cannot be read.
      logFault(error, "Growing the taxonomy in one go failed");
      return grown;
    });
  await saveTaxonomy(tx, projectId, played);
}
