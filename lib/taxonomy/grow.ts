import type { Database } from "@/db/client";
import { isOutage } from "@/db/unreachable";
import { logFault } from "@/lib/runtime/log";
import { growOver } from "./grow-over";
import { adopt, CONVERSATIONS_COUNTED, candidatesFrom, nextRound } from "./growth";
import { loadJudgedKeys } from "./judged-intents";
import { loadMisfits } from "./load-candidates";
import { loadJobs, settledIds } from "./load-jobs";
import type { Taxonomy } from "./taxonomy";
import { loadRefileFrom, loadTaxonomy, saveTaxonomy } from "./taxonomy-store";

/** As many as are held in memory to play the later rounds on. */
const MOST_PLAYED = 20_000;

/**
 * A conversation that is content stays so as the taxonomy grows, unless a new intent takes it from
 * a curated one. Without those, today's misfits are all that any later round could see.
 */
async function playLaterRounds(db: Database, projectId: string, grown: Taxonomy, count: number) {
  if (grown.intents.some(({ curated }) => curated)) return grown;
  const rows = await loadMisfits(db, projectId, MOST_PLAYED);
  if (rows.length === MOST_PLAYED) return grown;

  const ids = rows.map(({ conversationId }) => conversationId);
  const judgedKeys = await loadJudgedKeys(db, projectId, ids);
  const jobs = new Map((await loadJobs(db, projectId, ids)).map(({ id, job }) => [id, job]));
  const inOrder = ids.flatMap((id) => {
    const job = jobs.get(id);
    return job ? [{ id, job, judgedKey: judgedKeys.get(id) }] : [];
  });
  return growOver(grown, inOrder, count);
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
  const played = await tx
    .transaction((savepoint) => playLaterRounds(savepoint, projectId, grown, count))
    .catch((error) => {
      if (isOutage(error)) throw error;
      // The ordinary rounds get around a conversation that cannot be read.
      logFault(error, "Growing the taxonomy in one go failed");
      return grown;
    });
  await saveTaxonomy(tx, projectId, played);
}
