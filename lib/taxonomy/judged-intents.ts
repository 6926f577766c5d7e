import { and, desc, eq, not, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { judgedIntents } from "@/db/schema/taxonomy";
import { isAnyOf, takeProposed } from "@/db/sql";
import { normalizeName } from "@/lib/access/input";
import { MAX_LABEL_LENGTH, NO_MATCH, type Proposal } from "@/lib/model/taxonomy";
import { truncate } from "@/lib/util/text";
import { keyOf } from "./naming";
import type { Taxonomy } from "./taxonomy";

const DEFAULT_OUTCOME = "Other";

const tidy = (label: string) => truncate(normalizeName(label), MAX_LABEL_LENGTH);

/**
 * Records the intent that the judge named for a conversation, in place of any earlier one. A name
 * that the taxonomy lacks is shown as a proposal. The caller has it graded again.
 */
export async function recordIntentProposal(
  tx: Database,
  projectId: string,
  conversationId: string,
  named: { name: string; outcome?: string | null },
): Promise<void> {
  const name = tidy(named.name);
  if (name === "") return;
  const outcome = tidy(named.outcome ?? "") || DEFAULT_OUTCOME;

  await tx
    .insert(judgedIntents)
    .values({ projectId, conversationId, outcome, name, key: keyOf(name) })
    .onConflictDoUpdate({
      target: [judgedIntents.projectId, judgedIntents.conversationId],
      set: takeProposed(judgedIntents, ["outcome", "name", "key"]),
    });
}

/** By conversation, the key of the name that the judge gave. */
export async function loadJudgedKeys(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const rows = await db
    .select({ id: judgedIntents.conversationId, key: judgedIntents.key })
    .from(judgedIntents)
    .where(and(eq(judgedIntents.projectId, projectId), isAnyOf(judgedIntents.conversationId, ids)));
  return new Map(rows.map(({ id, key }) => [id, key]));
}

/** The judge's names that are neither in the taxonomy nor dismissed, the most given first. */
export async function loadJudgeProposals(
  db: Database,
  projectId: string,
  taxonomy: Taxonomy,
  limits: { proposals: number; examples: number },
): Promise<Proposal[]> {
  const { key, name, outcome, conversationId } = judgedIntents;
  const settled = [...taxonomy.dismissedKeys, ...taxonomy.intents.flatMap(({ keys }) => keys)];
  const count = sql<number>`count(*)::int`;
  const ids = sql`array_agg(${conversationId}::text order by ${conversationId})`;
  const rows = await db
    .select({
      key,
      name: sql<string>`mode() within group (order by ${name})`,
      outcome: sql<string>`mode() within group (order by ${outcome})`,
      count,
      exampleIds: sql<string[]>`(${ids})[1:${limits.examples}]`,
    })
    .from(judgedIntents)
    .where(and(eq(judgedIntents.projectId, projectId), not(isAnyOf(key, settled))))
    .groupBy(key)
    .orderBy(desc(count), key)
    .limit(limits.proposals);
  return rows.map((row) => ({ ...row, match: NO_MATCH, source: "judge" }));
}
