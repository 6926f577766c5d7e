import { desc, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { emitterTallies } from "@/db/schema/sources";
import { excluded } from "@/db/sql";
import { hasOutput } from "@/lib/model/measurability";
import type { Span } from "@/lib/readers/entries";
import { EMITTERS } from "@/lib/readers/spans/emitters";
import { groupBy } from "@/lib/util/collections";

const COUNTS = ["toolSpans", "withoutArguments", "withoutOutput", "ignored"] as const;

export async function tallySpans(
  tx: Database,
  projectId: string,
  fresh: readonly Span[],
): Promise<void> {
  const rows = [...groupBy(fresh, ({ emitter }) => emitter)].map(([emitter, all]) => {
    const said = all.filter(({ tool }) => tool !== null).map((span) => span.said);
    return {
      projectId,
      emitter,
      toolSpans: said.length,
      withoutArguments: said.filter((call) => call.arguments === null && call.filters === null)
        .length,
      withoutOutput: said.filter((call) => !hasOutput(call)).length,
      ignored: all.length - said.length,
    };
  });
  if (rows.length === 0) return;
  const added = COUNTS.map((name) => [
    name,
    sql`${emitterTallies[name]} + ${excluded(emitterTallies[name])}`,
  ]);
  await tx
    .insert(emitterTallies)
    .values(rows)
    .onConflictDoUpdate({
      target: [emitterTallies.projectId, emitterTallies.emitter],
      set: { ...Object.fromEntries(added), lastSeenAt: sql`now()` },
    });
}

export type EmitterTally = typeof emitterTallies.$inferSelect;

export function listEmitters(db: Database, projectId: string): Promise<EmitterTally[]> {
  return db
    .select()
    .from(emitterTallies)
    .where(eq(emitterTallies.projectId, projectId))
    .orderBy(desc(emitterTallies.toolSpans));
}

/** For each emitter most of whose spans lack arguments or results: what is missing, and how to mend it. */
export function describeGaps(tallies: readonly EmitterTally[]): string[] {
  return tallies.flatMap(({ emitter, toolSpans, withoutArguments, withoutOutput }) => {
    const lacking = [
      withoutArguments > toolSpans / 2 && "arguments",
      withoutOutput > toolSpans / 2 && "results",
    ].filter(Boolean);
    if (lacking.length === 0) return [];
    const remedy =
      EMITTERS.find(({ name }) => name === emitter)?.remedy ??
      "Log each tool call's input and output.";
    return `Most tool spans from ${emitter} carry no ${lacking.join(" or ")}, which grading needs. ${remedy}`;
  });
}
