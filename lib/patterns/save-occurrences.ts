import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { occurrences, patterns, patternVariants } from "@/db/schema/patterns";
import { inChunks, insertMany, isAnyOf } from "@/db/sql";
import { splitWords } from "@/lib/language/words";
import { asksOf } from "@/lib/model/call";
import { distinct, groupBy, sum } from "@/lib/util/collections";
import { hashOf } from "@/lib/util/hash";
import { storableText, truncate } from "@/lib/util/text";
import { causeIdOf, likenessOf, variantIdOf } from "./fingerprint";
import { type Known, placeVariants } from "./place";
import { restoreWords } from "./restore-words";
import type { Examined, Occurrence } from "./source";

const MAX_TEXT = 200;

export interface Findings {
  conversation: Examined;
  found: Occurrence[];
}

async function loadKnown(
  tx: Database,
  projectId: string,
  found: readonly Occurrence[],
): Promise<Known> {
  const { id, causeId, patternId, originId, splitOff, ordinal } = patternVariants;
  const ofProject = eq(patternVariants.projectId, projectId);
  const variants = await tx
    .select({ id })
    .from(patternVariants)
    .where(and(ofProject, isAnyOf(id, distinct(found.map(variantIdOf)))));
  const variantIds = new Set(variants.map((variant) => variant.id));
  const causes = found.filter((one) => !variantIds.has(variantIdOf(one))).map((one) => one.cause);
  if (causes.length === 0) return { variantIds, homes: new Map(), founders: [] };

  const homes = await tx
    .selectDistinctOn([causeId], { causeId, patternId, originId })
    .from(patternVariants)
    .where(and(ofProject, isAnyOf(causeId, distinct(causes.map(causeIdOf)))))
    .orderBy(causeId, splitOff, ordinal);
  const scopes = distinct(causes.flatMap((cause) => likenessOf(cause)?.scope ?? []));
  const { mergedInto, likenessScope, likenessTerms } = patterns;
  const founders = await tx
    .select({ id: patterns.id, mergedInto, likenessScope, likenessTerms })
    .from(patterns)
    .where(and(eq(patterns.projectId, projectId), isAnyOf(likenessScope, scopes)))
    .orderBy(patterns.ordinal);
  return { variantIds, founders, homes: new Map(homes.map((home) => [home.causeId, home])) };
}

function stored(text: string | null | undefined): string | null {
  return text ? storableText(truncate(text, MAX_TEXT)) : null;
}

function rowsOf({ conversation, found }: Findings) {
  if (found.length === 0) return [];
  const [ask] = asksOf(conversation.calls);
  const askKey = ask === undefined ? null : hashOf(splitWords(ask));
  return [...groupBy(found, variantIdOf)].map(([variantId, alike]) => ({
    conversationId: conversation.id,
    variantId,
    effect: alike[0].effect,
    callIds: distinct(alike.flatMap(({ callIds }) => callIds)),
    wastedCalls: sum(alike.map(({ wastedCalls = 0 }) => wastedCalls)),
    wastedBytes: Math.round(sum(alike.map(({ wastedBytes = 0 }) => wastedBytes))),
    askKey,
    wording: stored(alike[0].wording),
    subject: stored(alike[0].subject),
  }));
}

/** Replaces the conversations' occurrences. The caller has locked them, and the patterns. */
export async function saveOccurrences(
  tx: Database,
  projectId: string,
  findings: readonly Findings[],
): Promise<void> {
  const found = findings.flatMap((finding) => finding.found);
  const { newPatterns, newVariants } = placeVariants(found, await loadKnown(tx, projectId, found));
  const inProject = <Row>(rows: Row[]) => rows.map((row) => ({ projectId, ...row }));
  await inChunks(inProject(newPatterns), (chunk) => tx.insert(patterns).values(chunk));
  await inChunks(inProject(newVariants), (chunk) => tx.insert(patternVariants).values(chunk));
  await restoreWords(tx, projectId, found);

  const ids = findings.map(({ conversation }) => conversation.id);
  await tx
    .delete(occurrences)
    .where(and(eq(occurrences.projectId, projectId), isAnyOf(occurrences.conversationId, ids)));
  await insertMany(tx, occurrences, inProject(findings.flatMap(rowsOf)));
}
