import { adopt, candidatesFrom, nextRound } from "./growth";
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

/** What the worker's rounds would make of a taxonomy on these conversations, without storing it. */
export function growOver(
  taxonomy: Taxonomy,
  jobs: readonly JudgedJob[],
  conversationCount = jobs.length,
): Taxonomy {
  const place = matcherFor(taxonomy.intents);
  const misfits = jobs.map(({ id, job, judgedKey }) => ({
    conversationId: id,
    suggestions: suggestionsFor(job, place(job, judgedKey)?.ground ?? null),
  }));
  const candidates = candidatesFrom(misfits, taxonomy.dismissedKeys);
  const round = nextRound(taxonomy, candidates, conversationCount);
  if (round.length === 0) return taxonomy;
  return growOver(adopt(taxonomy, round), jobs, conversationCount);
}
