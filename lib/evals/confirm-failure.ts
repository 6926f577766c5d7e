import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import { evalCases } from "@/db/schema/evals";
import { grades } from "@/db/schema/grades";
import { occurrences, patternVariants } from "@/db/schema/patterns";
import type { ProjectScope } from "@/lib/analytics/filter-sql";
import { requireRevisionCalls } from "@/lib/calibration/revision-calls";
import { readCall } from "@/lib/conversations/reading/read-call";
import { uuidOf } from "@/lib/model/hash";
import type { Result } from "@/lib/model/results";
import { loadExamples } from "@/lib/patterns/evidence";
import { requirePatternRow } from "@/lib/patterns/find-pattern";
import { ITS_VARIANT } from "@/lib/patterns/impact";
import { draftFailure } from "./draft-failure";

export interface Confirmation {
  revisionId: string;
  /** What the person found. Null for a fault that the agent worked around. */
  result: Result | null;
  author: string;
  /** Which of the conversation's causes is meant. By default, the one that failed it. */
  patternId?: string;
}

async function findOccurrence(db: Database, projectId: string, id: string, patternId?: string) {
  const [occurrence] = await db
    .select({ variantId: occurrences.variantId, callIds: occurrences.callIds })
    .from(occurrences)
    .innerJoin(patternVariants, ITS_VARIANT)
    .where(
      and(
        eq(occurrences.projectId, projectId),
        eq(occurrences.conversationId, id),
        patternId ? eq(patternVariants.patternId, patternId) : eq(occurrences.effect, "failed"),
      ),
    )
    .orderBy(patternVariants.ordinal);
  return occurrence;
}

async function findGrade(db: Database, projectId: string, id: string) {
  const [grade] = await db
    .select({ rule: grades.rule, evidence: grades.evidence })
    .from(conversations)
    .innerJoin(grades, and(eq(grades.projectId, projectId), eq(grades.id, conversations.gradeId)))
    .where(and(eq(conversations.projectId, projectId), eq(conversations.id, id)));
  return grade;
}

/** Makes the eval case of a failure and gives its id. Confirming it again adds none. */
export async function confirmFailure(
  db: Database,
  projectId: string,
  { revisionId, result, author, patternId }: Confirmation,
): Promise<string> {
  const [first, ...later] = await requireRevisionCalls(db, projectId, revisionId);
  const occurrence = await findOccurrence(db, projectId, first.conversationId, patternId);
  const grade = await findGrade(db, projectId, first.conversationId);
  const draft = draftFailure([readCall(first), ...later.map(readCall)], occurrence?.callIds, grade);

  const id = uuidOf([revisionId, draft.callId]);
  const found = { result, variantId: occurrence?.variantId };
  await db
    .insert(evalCases)
    .values({ ...draft, ...found, projectId, id, kind: "failure", revisionId, author })
    .onConflictDoUpdate({ target: [evalCases.projectId, evalCases.id], set: found });
  return id;
}

export const CASES_PER_PATTERN = 3;

/** Makes cases of a pattern's examples, from different customers, and gives their ids. */
export async function confirmPattern(
  db: Database,
  project: ProjectScope,
  id: string,
  author: string,
): Promise<string[]> {
  const { id: patternId, result } = await requirePatternRow(db, project.id, id);
  const examples = await loadExamples(db, { project, patternId, filters: {} }, CASES_PER_PATTERN);
  const ids: string[] = [];
  for (const { revisionId, effect } of examples) {
    if (revisionId === null) continue;
    const confirmation = {
      revisionId,
      author,
      patternId,
      result: effect === "failed" ? result : null,
    };
    ids.push(await confirmFailure(db, project.id, confirmation));
  }
  return ids;
}
