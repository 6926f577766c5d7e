import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockStandings } from "@/db/locks";
import { conversations } from "@/db/schema/conversations";
import { classifications } from "@/db/schema/taxonomy";
import { upsertMany } from "@/db/sql";
import { loadJudgedKeys } from "./judged-intents";
import { loadJobs } from "./load-jobs";
import { matcherFor } from "./match-intent";
import { suggestionsFor } from "./suggest";
import type { Taxonomy } from "./taxonomy";
import { heldBy, reckonPersonas, storePersonas } from "./user-personas";

/** Gives each conversation its intent and persona. The caller has locked the taxonomy. */
export async function classifyBatch(
  tx: Database,
  projectId: string,
  taxonomy: Taxonomy,
  ids: readonly string[],
): Promise<void> {
  const batch = await loadJobs(tx, projectId, ids);
  const users = await reckonPersonas(tx, projectId, batch);
  const changedUsers = users.filter(({ changed }) => changed);

  const touched = sql`select unnest(${sql.param(ids)}::uuid[]) union ${heldBy(projectId, changedUsers)}`;
  const locked = await lockStandings(tx, projectId, sql`${conversations.id} in (${touched})`);
  await storePersonas(tx, projectId, changedUsers);

  // One that has settled anew since it was read stays due.
  const current = batch.filter(({ id, revisionId }) => locked.get(id)?.revisionId === revisionId);
  if (current.length === 0) return;

  // Read under the lock, so that a name which the judge gives meanwhile is not missed.
  const judgedKeys = await loadJudgedKeys(tx, projectId, ids);
  const place = matcherFor(taxonomy.intents);
  const personas = new Map(users.map(({ userKey, persona }) => [userKey, persona]));
  const results = current.map(({ id, startedAt, userKey, job }) => {
    const placement = place(job, judgedKeys.get(id));
    const suggestions = suggestionsFor(job, placement?.ground ?? null);
    return {
      intentId: placement?.intent.id ?? null,
      persona: personas.get(userKey ?? "") ?? job.activity,
      record: {
        projectId,
        conversationId: id,
        startedAt,
        userKey,
        activity: job.activity,
        suggestions: suggestions.length > 0 ? suggestions : null,
      },
    };
  });

  const records = results.map(({ record }) => record);
  await upsertMany(tx, classifications, records, [
    "startedAt",
    "userKey",
    "activity",
    "suggestions",
  ]);
  await tx.execute(sql`
    update ${conversations}
    set intent_id = result.intent_id, persona = result.persona, classified_under = ${taxonomy.version}
    from unnest(
      ${sql.param(current.map(({ id }) => id))}::uuid[],
      ${sql.param(results.map(({ intentId }) => intentId))}::uuid[],
      ${sql.param(results.map(({ persona }) => persona))}::text[]
    ) as result (id, intent_id, persona)
    where ${conversations.projectId} = ${projectId} and ${conversations.id} = result.id
  `);
}
