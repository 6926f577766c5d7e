import { adopt, candidatesFrom, MISFITS_READ, type Misfit, nextRound } from "./growth";
import type { Job } from "./job";
import { matcherFor } from "./match-intent";
import { suggestionsFor } from "./suggest";
import type { Taxonomy } from "./taxonomy";

export interface JudgedJob {
  id: string;
  job: Job;
  /** Of the intent that the judge named, if it named one. */
  judgedKey?: string;
}

/** What the worker's rounds would make of a taxonomy on these conversations, the latest first, without storing it. */
export function growOver(
  taxonomy: Taxonomy,
  jobs: readonly JudgedJob[],
  conversationCount = jobs.length,
): Taxonomy {
  const place = matcherFor(taxonomy.intents);
  const misfits: Misfit[] = [];
  for (const { id, job, judgedKey } of jobs) {
    const suggestions = suggestionsFor(job, place(job, judgedKey)?.ground ?? null);
    if (suggestions.length > 0) misfits.push({ conversationId: id, suggestions });
    if (misfits.length === MISFITS_READ) break;
  }
  const candidates = candidatesFrom(misfits, taxonomy.dismissedKeys);
  const round = nextRound(taxonomy, candidates, conversationCount);
  if (round.length === 0) return taxonomy;
  return growOver(adopt(taxonomy, round), jobs, conversationCount);
}
