import type { Database } from "@/db/client";
import { isOutage } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { growOver } from "./grow-over";
import { adopt, CONVERSATIONS_COUNTED, candidatesFrom, nextRound, type Wish } from "./growth";
import { loadJudgedKeys } from "./judged-intents";
import { loadWishes, WISHES_READ } from "./load-candidates";
import { loadJobs, settledIds } from "./load-jobs";
import type { Taxonomy } from "./taxonomy";
import { loadRefileFrom, loadTaxonomy, saveTaxonomy } from "./taxonomy-store";

/**
 * A conversation that is content stays so as the taxonomy grows, unless a new intent takes it from
 * a curated one. Without those, these wishes are all that any later round could see.
 */
function holdsEveryLaterWish(taxonomy: Taxonomy, wishes: readonly Wish[]): boolean {
  return wishes.length < WISHES_READ && !taxonomy.intents.some(({ curated }) => curated);
}

/** In the order of the wishes. */
async function jobsOf(db: Database, projectId: string, wishes: readonly Wish[]) {
  const ids = wishes.map(({ conversationId }) => conversationId);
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
  const wishes = await loadWishes(tx, projectId);
  if (wishes.length === 0) return;
  const taxonomy = await loadTaxonomy(tx, projectId);
  const candidates = candidatesFrom(wishes, taxonomy.dismissedKeys);
  if (candidates.length === 0) return;
  const count = await tx.$count(
    settledIds(tx, projectId).limit(CONVERSATIONS_COUNTED).as("counted"),
  );
  const round = nextRound(taxonomy, candidates, count);
  if (round.length === 0) return;

  const grown = adopt(taxonomy, round);
  if (!holdsEveryLaterWish(taxonomy, wishes)) return saveTaxonomy(tx, projectId, grown);

  const played = await tx
    .transaction(async (savepoint) =>
      growOver(grown, await jobsOf(savepoint, projectId, wishes), count),
    )
    .catch((error) => {
      if (isOutage(error)) throw error;
      // The ordinary rounds get around a conversation that cannot be read.
      logFault(error, "Growing the taxonomy in one go failed");
      return grown;
    });
  await saveTaxonomy(tx, projectId, played);
}
