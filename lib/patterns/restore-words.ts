import { and, eq, isNull, or } from "drizzle-orm";
import type { Database } from "@/db/client";
import { patterns, patternVariants } from "@/db/schema/patterns";
import { isAnyOf } from "@/db/sql";
import { variantIdOf } from "./fingerprint";
import type { Occurrence } from "./source";

/** Stored, and compared below, so it must not change. */
export const ERASED_ADVICE = "Every conversation that showed this pattern has been erased.";

/** Erasure blanks the words of a pattern that it empties. These occurrences bring them back. */
export async function restoreWords(
  tx: Database,
  projectId: string,
  found: readonly Occurrence[],
): Promise<void> {
  const byVariant = new Map(found.map((occurrence) => [variantIdOf(occurrence), occurrence]));
  const { id, tool, patternId, originId } = patternVariants;
  const { server, whatToFix } = patterns;
  const blank = await tx
    .select({ id, tool, originId, pattern: { id: patterns.id, server, whatToFix } })
    .from(patternVariants)
    .innerJoin(
      patterns,
      and(
        eq(patterns.projectId, projectId),
        or(eq(patterns.id, patternId), eq(patterns.id, originId)),
      ),
    )
    .where(
      and(
        eq(patternVariants.projectId, projectId),
        isAnyOf(id, [...byVariant.keys()]),
        or(isNull(tool), isNull(server), eq(whatToFix, ERASED_ADVICE)),
      ),
    );

  for (const { pattern, ...variant } of blank) {
    const occurrence = byVariant.get(variant.id);
    if (!occurrence) continue;
    const { cause } = occurrence;
    const isIt = and(eq(patterns.projectId, projectId), eq(patterns.id, pattern.id));
    if (variant.tool === null && occurrence.tool !== null) {
      await tx
        .update(patternVariants)
        .set({ tool: occurrence.tool })
        .where(and(eq(patternVariants.projectId, projectId), eq(id, variant.id)));
    }
    if (pattern.server === null && cause.server !== null && pattern.id === variant.originId) {
      await tx.update(patterns).set({ server: cause.server }).where(isIt);
    }
    if (pattern.whatToFix === ERASED_ADVICE) {
      await tx.update(patterns).set({ whatToFix: cause.whatToFix }).where(isIt);
    }
  }
}
