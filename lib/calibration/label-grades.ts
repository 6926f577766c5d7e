import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type GradeRow, grades } from "@/db/schema/grades";
import { isAnyOf } from "@/db/sql";
import { groupBy } from "@/lib/util/collections";
import type { PlacedLabel } from "./load-labels";

export type BriefGrade = Pick<
  GradeRow,
  "id" | "revisionId" | "result" | "reason" | "gradedBy" | "graderVersion"
>;

/** The grades that labels can be compared with. Each is of the very revision that was labelled. */
export interface LabelGrades {
  /** The one that the label's round froze. */
  drawn(label: PlacedLabel): BriefGrade | null;
  /** The one behind the conversation's verdict today. */
  current(label: PlacedLabel): BriefGrade | null;
  /** The judge's second opinion on what the rules decided, under the same version. */
  audit(grade: BriefGrade): BriefGrade | null;
}

export async function loadLabelGrades(
  db: Database,
  projectId: string,
  labels: readonly PlacedLabel[],
): Promise<LabelGrades> {
  const { id, revisionId, result, reason, gradedBy, graderVersion } = grades;
  const revisionIds = labels.map((label) => label.revisionId);
  const rows = await db
    .select({ id, revisionId, result, reason, gradedBy, graderVersion })
    .from(grades)
    .where(and(eq(grades.projectId, projectId), isAnyOf(revisionId, revisionIds)))
    .orderBy(desc(grades.createdAt), id);

  const byRevision = groupBy(rows, (grade) => grade.revisionId);
  const find = (of: { revisionId: string }, matches: (grade: BriefGrade) => boolean) =>
    byRevision.get(of.revisionId)?.find(matches) ?? null;
  return {
    drawn: (label) => find(label, (grade) => grade.id === label.drawnGradeId),
    current: (label) => find(label, (grade) => grade.id === label.currentGradeId),
    audit: (ruled) =>
      find(
        ruled,
        (grade) => grade.gradedBy === "judge" && grade.graderVersion === ruled.graderVersion,
      ),
  };
}
