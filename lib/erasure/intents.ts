import { and, eq, gt, isNotNull, or, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { auditEvents } from "@/db/schema/audit";
import { conversations } from "@/db/schema/conversations";
import { classifications, judgedIntents } from "@/db/schema/taxonomy";
import { isAnyOf } from "@/db/sql";
import type { IntentMatch } from "@/lib/model/taxonomy";
import { loadAllCatalogues } from "@/lib/signals/catalogue-history";
import { loadJudgedKeys } from "@/lib/taxonomy/judged-intents";
import { loadJobs } from "@/lib/taxonomy/load-jobs";
import { keyOf } from "@/lib/taxonomy/naming";
import { suggestionsFor } from "@/lib/taxonomy/suggest";
import type { KeyedIntent } from "@/lib/taxonomy/taxonomy";
import { loadTaxonomy, lockTaxonomy, saveTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { type Subject, sidesOf } from "./subject";

const BATCH_CONVERSATIONS = 1_000;
const UNNAMED = "Unnamed intent";

/** A name's key, a tool or a request. Phrases are left out, since traffic suggests only stock ones. */
type Word = `${"key" | "tool" | "request"} ${string}`;

const wordsOf = (keys: readonly string[], match?: IntentMatch): Word[] => [
  ...keys.map((key) => `key ${key}` as const),
  ...(match?.tools ?? []).map((tool) => `tool ${tool}` as const),
  ...(match?.requests ?? []).map((request) => `request ${request}` as const),
];

/** Those of `words` that none of these conversations would give the taxonomy. */
async function notSuggestedBy(
  db: Database,
  projectId: string,
  words: readonly Word[],
  where: SQL | undefined,
) {
  const left = new Set(words);
  const { id } = conversations;
  let after: string | undefined;
  do {
    const page = await db
      .select({ id })
      .from(conversations)
      .leftJoin(
        classifications,
        and(eq(classifications.projectId, projectId), eq(classifications.conversationId, id)),
      )
      .leftJoin(
        judgedIntents,
        and(eq(judgedIntents.projectId, projectId), eq(judgedIntents.conversationId, id)),
      )
      .where(and(eq(conversations.projectId, projectId), where, after ? gt(id, after) : undefined))
      .orderBy(id)
      .limit(BATCH_CONVERSATIONS);
    const ids = page.map((row) => row.id);
    const suggested = (await loadJobs(db, projectId, ids))
      .flatMap(({ job }) => suggestionsFor(job, null))
      .flatMap(({ name, match }) => wordsOf([keyOf(name)], match));
    const judged = wordsOf([...(await loadJudgedKeys(db, projectId, ids)).values()]);
    for (const word of [...suggested, ...judged]) left.delete(word);
    after = ids.at(-1);
  } while (after && left.size > 0);
  return left;
}

/** The words of the taxonomy that came from the subject's conversations, and from no others. */
async function findTheirWords(
  db: Database,
  projectId: string,
  subject: Subject,
): Promise<Set<Word>> {
  const { theirs, others } = sidesOf(subject);
  const { intents, dismissedKeys } = await loadTaxonomy(db, projectId);
  const offered = (await loadAllCatalogues(db, projectId)).flatMap(({ tools }) => tools);
  const serversOwn = new Set(offered.map(({ name }) => `tool ${name}`));
  const all = [
    ...wordsOf(dismissedKeys),
    ...intents.flatMap(({ keys, match }) => wordsOf(keys, match)),
  ].filter((word) => !serversOwn.has(word));

  const unrelated = await notSuggestedBy(db, projectId, all, theirs(conversations));
  const suspects = all.filter((word) => !unrelated.has(word));
  const holders = intents.filter(({ keys, match }) =>
    wordsOf(keys, match).some((word) => suspects.includes(word)),
  );
  // Any other conversation with such a word is in its intent, or still asks for one.
  const mayShare = or(
    isAnyOf(
      conversations.intentId,
      holders.map(({ id }) => id),
    ),
    isNotNull(classifications.suggestions),
    isNotNull(judgedIntents.key),
  );
  return notSuggestedBy(db, projectId, suspects, and(others(conversations), mayShare));
}

function without(lost: ReadonlySet<Word>, intent: KeyedIntent): KeyedIntent {
  const { name, keys, match } = intent;
  return {
    ...intent,
    name: lost.has(`key ${keyOf(name)}`) ? UNNAMED : name,
    keys: keys.filter((key) => !lost.has(`key ${key}`)),
    match: {
      ...match,
      tools: match.tools.filter((tool) => !lost.has(`tool ${tool}`)),
      requests: match.requests.filter((request) => !lost.has(`request ${request}`)),
    },
  };
}

/** The log quotes an intent as “Name” or “Outcome › Name”. */
async function blankInAuditLog(tx: Database, projectId: string, lost: ReadonlySet<Word>) {
  const edits = await tx
    .select()
    .from(auditEvents)
    .where(and(eq(auditEvents.projectId, projectId), eq(auditEvents.subject, "taxonomy")));
  for (const { id, summary } of edits) {
    const blanked = summary.replace(/(?<=“|› )[^“”›]+(?=”)/g, (name) =>
      lost.has(`key ${keyOf(name)}`) ? "(erased)" : name,
    );
    if (blanked !== summary)
      await tx.update(auditEvents).set({ summary: blanked }).where(eq(auditEvents.id, id));
  }
}

/** Takes the subject's words out of the taxonomy, also where a person has accepted, merged or removed them. */
export async function forgetIntents(
  db: Database,
  projectId: string,
  subject: Subject,
): Promise<void> {
  const lost = await findTheirWords(db, projectId, subject);
  if (lost.size === 0) return;

  await db.transaction(async (tx) => {
    const taxonomy = await lockTaxonomy(tx, projectId);
    const inUse = await tx
      .selectDistinct({ id: conversations.intentId })
      .from(conversations)
      .where(and(eq(conversations.projectId, projectId), sidesOf(subject).others(conversations)));
    const isTheirs = (intent: KeyedIntent) => {
      const { name, match } = without(lost, intent);
      return (
        wordsOf(intent.keys, intent.match).some((word) => lost.has(word)) &&
        !inUse.some(({ id }) => id === intent.id) &&
        (name === UNNAMED || Object.values(match).flat().length === 0)
      );
    };
    const theirKeys = taxonomy.intents.filter(isTheirs).flatMap(({ keys }) => keys);

    await blankInAuditLog(tx, projectId, new Set([...lost, ...wordsOf(theirKeys)]));
    // No other conversation matched by these words, so none moves, and the version stays.
    await saveTaxonomy(tx, projectId, {
      ...taxonomy,
      dismissedKeys: taxonomy.dismissedKeys.filter((key) => !lost.has(`key ${key}`)),
      intents: taxonomy.intents
        .filter((intent) => !isTheirs(intent))
        .map((intent) => without(lost, intent)),
    });
  });
}
