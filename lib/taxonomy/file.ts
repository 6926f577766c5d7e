import type { Database } from "@/db/client";
import type { Step } from "@/db/schema/conversations";
import { classifications } from "@/db/schema/taxonomy";
import { upsertMany } from "@/db/sql";
import { setEach } from "@/lib/conversations/store";
import type { Call } from "@/lib/model/call";
import type { Persona } from "@/lib/model/personas";
import { groupBy, type NonEmpty } from "@/lib/util/collections";
import { type Job, jobOf } from "./job";
import { loadJudgedKeys } from "./judged-intents";
import { loadJobs } from "./load-jobs";
import { matcherFor } from "./match-intent";
import { loadPersonas, personaOf, userKeyOf } from "./personas";
import { suggestionsFor } from "./suggest";
import type { Taxonomy } from "./taxonomy";
import { loadTaxonomy } from "./taxonomy-store";

type Classification = Omit<typeof classifications.$inferSelect, "projectId">;

/** Where a conversation belongs, and what it leaves for personas and the taxonomy's growth. */
export interface Filing extends Classification {
  intentId: string | null;
  persona: Persona;
}

interface Fileable {
  id: string;
  userKey: string | null;
  startedAt: Date;
  job: Job;
}

async function filerFor(db: Database, projectId: string, taxonomy: Taxonomy, ids: string[]) {
  const judgedKeys = await loadJudgedKeys(db, projectId, ids);
  const place = matcherFor(taxonomy.intents);
  return ({ id, userKey, startedAt, job }: Fileable): Omit<Filing, "persona"> => {
    const placement = place(job, judgedKeys.get(id));
    const suggestions = suggestionsFor(job, placement?.ground ?? null);
    return {
      conversationId: id,
      userKey,
      startedAt,
      activity: job.activity,
      intentId: placement?.intent.id ?? null,
      suggestions: suggestions.length > 0 ? suggestions : null,
    };
  };
}

/** Files conversations whose calls are at hand. A user keeps their persona until `updatePersonas`. */
export async function fileNew<Given extends { id: string; calls: NonEmpty<Call> }>(
  db: Database,
  projectId: string,
  given: readonly Given[],
  stepsOf: (calls: NonEmpty<Call>) => Step[],
): Promise<{ conversation: Given; filing: Filing }[]> {
  const ids = given.map(({ id }) => id);
  const file = await filerFor(db, projectId, await loadTaxonomy(db, projectId), ids);
  const filed = given.map((conversation) => {
    const { id, calls } = conversation;
    const job = jobOf(calls.find(({ ask }) => ask !== null)?.ask ?? null, stepsOf(calls));
    const [first] = calls;
    return {
      conversation,
      ...file({ id, job, userKey: userKeyOf(first), startedAt: first.timestamp }),
    };
  });

  const byUser = groupBy(filed, ({ userKey }) => userKey ?? "");
  const personas = await loadPersonas(db, projectId, [...byUser.keys()]);
  for (const [userKey, own] of byUser) {
    if (!personas.has(userKey)) personas.set(userKey, personaOf(own.map((each) => each.activity)));
  }
  return filed.map(({ conversation, ...filing }) => {
    const persona = (filing.userKey && personas.get(filing.userKey)) || filing.activity;
    return { conversation, filing: { persona, ...filing } };
  });
}

export function saveFilings(
  tx: Database,
  projectId: string,
  filings: readonly Classification[],
): Promise<void> {
  const rows = filings.map((filing) => ({ projectId, ...filing }));
  return upsertMany(tx, classifications, rows, ["startedAt", "userKey", "activity", "suggestions"]);
}

/** Files stored conversations under a changed taxonomy. The caller holds the project's lock. */
export async function fileAgain(
  tx: Database,
  projectId: string,
  taxonomy: Taxonomy,
  ids: string[],
): Promise<void> {
  const filings = (await loadJobs(tx, projectId, ids)).map(
    await filerFor(tx, projectId, taxonomy, ids),
  );
  const rows = filings.map((filing) => ({ projectId, ...filing }));
  await upsertMany(tx, classifications, rows, ["suggestions"], { onlyChanged: true });

  const intentIds = new Map(filings.map((filing) => [filing.conversationId, filing.intentId]));
  await setEach(tx, projectId, "intentId", intentIds);
}
