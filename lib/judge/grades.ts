import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type GradeRow, grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import { groupBy } from "@/lib/util/collections";

export type JudgeGrade = Pick<
  GradeRow,
  | "id"
  | "revisionId"
  | "catalogueIds"
  | "witnessCallIds"
  | "gradedBy"
  | "result"
  | "reason"
  | "probability"
>;

/** By revision: the live version's first, then the newest. */
export async function loadJudgeGrades(
  db: Database,
  projectId: string,
  revisionIds: readonly string[],
  liveVersion: number,
): Promise<Map<string, JudgeGrade[]>> {
  const { id, revisionId, catalogueIds, witnessCallIds, gradedBy, result, reason, probability } =
    grades;
  const rows = await db
    .select({ id, revisionId, catalogueIds, witnessCallIds, gradedBy, result, reason, probability })
    .from(grades)
    .where(
      and(eq(grades.projectId, projectId), isAnyOf(revisionId, revisionIds), eq(gradedBy, "judge")),
    )
    .orderBy(desc(eq(grades.graderVersion, liveVersion)), desc(grades.createdAt));
  return groupBy(rows, (row) => row.revisionId);
}
