import { and, eq, ne } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { revisions } from "@/db/schema/conversations";
import { rubricExamples } from "@/db/schema/judge";
import type { RubricExample } from "@/lib/model/judge";
import { UserError } from "@/lib/util/errors";
import { storableText, truncate } from "@/lib/util/text";
import { listVersions } from "./versions";

/** Every example is sent with every conversation. */
export const MAX_EXAMPLES = 12;
const LONGEST_NOTE = 600;

/**
 * Makes a revision an example for the next candidate version, or restates the one that it is.
 * The live version does not change.
 */
export function addRubricExample(
  db: Database,
  projectId: string,
  example: Omit<RubricExample, "note"> & { note?: string | null },
): Promise<void> {
  const { revisionId, result } = example;
  const note = truncate(storableText(example.note?.trim() ?? ""), LONGEST_NOTE);
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const isThatRevision = and(eq(revisions.projectId, projectId), eq(revisions.id, revisionId));
    if ((await tx.$count(revisions, isThatRevision)) === 0) {
      throw new UserError("not_found", "That conversation is no longer stored.");
    }
    const others = await tx.$count(
      rubricExamples,
      and(eq(rubricExamples.projectId, projectId), ne(rubricExamples.revisionId, revisionId)),
    );
    if (others >= MAX_EXAMPLES) {
      const advice = "Remove one under Settings › Judge first.";
      throw new UserError("conflict", `The rubric has ${MAX_EXAMPLES} examples already. ${advice}`);
    }
    await tx
      .insert(rubricExamples)
      .values({ projectId, revisionId, result, note })
      .onConflictDoUpdate({
        target: [rubricExamples.projectId, rubricExamples.revisionId],
        set: { result, note },
      });
  });
}

export async function removeRubricExample(
  db: Database,
  projectId: string,
  revisionId: string,
): Promise<void> {
  await db
    .delete(rubricExamples)
    .where(and(eq(rubricExamples.projectId, projectId), eq(rubricExamples.revisionId, revisionId)));
}

/** Those that the next candidate will take, oldest first. */
export function listRubricExamples(db: Database, projectId: string): Promise<RubricExample[]> {
  const { revisionId, result, note } = rubricExamples;
  return db
    .select({ revisionId, result, note })
    .from(rubricExamples)
    .where(eq(rubricExamples.projectId, projectId))
    .orderBy(rubricExamples.createdAt, revisionId);
}

/** By grader version. A judge that was told the answer must not be scored on it. */
export async function revisionsSeenAsExamples(
  db: Database,
  projectId: string,
): Promise<Map<number, Set<string>>> {
  const versions = await listVersions(db, projectId);
  return new Map(
    versions.map(({ number, judge }) => [
      number,
      new Set(judge?.examples.map((example) => example.revisionId)),
    ]),
  );
}
