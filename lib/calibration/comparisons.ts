import type { GraderName } from "@/lib/model/grade";
import { RESULT_TABLE } from "@/lib/model/results";
import { groupBy } from "@/lib/util/collections";
import type { Pair } from "./agreement";
import type { BriefGrade, LabelGrades } from "./label-grades";
import type { PlacedLabel } from "./load-labels";
import type { Weighted } from "./weighted-share";

export type WeightedLabel = PlacedLabel & Weighted;

/** A pair, with the label and the grade that it was made from. */
export interface Comparison extends Pair {
  labelled: PlacedLabel;
  graded: BriefGrade;
}

export interface GradeBook extends LabelGrades {
  /** By grader version, the revisions that its rubric gives as examples. */
  examples: ReadonlyMap<number, ReadonlySet<string>>;
}

type PickGrade = (label: PlacedLabel, book: GradeBook) => BriefGrade | null;

/** The grader as it is today. For a conversation that has changed since, as it was. */
export const gradeToday: PickGrade = (label, book) => book.current(label) ?? book.drawn(label);

/** The grader as it was at the draw, or its first word if the judge had yet to answer. */
export const gradeAtDraw: PickGrade = (label, book) => {
  const drawn = book.drawn(label);
  return drawn?.result ? drawn : book.current(label);
};

/** One grader's own word. The judge's includes its audits of what the rules decided. */
export function gradeBy(grader: GraderName): PickGrade {
  return (label, book) => {
    const grade = gradeToday(label, book);
    if (!grade || grade.gradedBy === grader) return grade;
    return grader === "judge" ? book.audit(grade) : null;
  };
}

/** Leaves out "can't tell", the undecided, and whatever a judge had been told the answer to. */
export function compare(
  labels: readonly WeightedLabel[],
  book: GradeBook,
  pickGrade: PickGrade,
): Comparison[] {
  return labels.flatMap((labelled) => {
    const graded = pickGrade(labelled, book);
    if (!graded?.result || labelled.verdict === "cant_tell") return [];
    const wasExample = book.examples.get(graded.graderVersion)?.has(graded.revisionId);
    if (graded.gradedBy === "judge" && wasExample) return [];
    const grade = RESULT_TABLE[graded.result].verdict;
    return [{ label: labelled.verdict, grade, weight: labelled.weight, labelled, graded }];
  });
}

/** The first two reviewers of each conversation that two could tell. The second stands as `grade`. */
export function compareReviewers(labels: readonly PlacedLabel[]): Pair[] {
  const told = labels.flatMap(({ revisionId, verdict }) =>
    verdict === "cant_tell" ? [] : [{ revisionId, verdict }],
  );
  return [...groupBy(told, ({ revisionId }) => revisionId).values()].flatMap(([first, second]) =>
    second ? [{ label: first.verdict, grade: second.verdict, weight: 1 }] : [],
  );
}
