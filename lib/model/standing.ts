import { groupBy, lastOf } from "@/lib/util/collections";
import type { GraderName } from "./grade";
import type { LabelSource, LabelVerdict } from "./label";
import { isSatisfied, labelVerdictOf } from "./label";
import type { DecidedVerdict, Result } from "./results";

/** Who gave the verdict that stands, from the highest rung to the lowest. */
export const GRADED_BY = ["reviewer", "judge", "rules"] as const satisfies (
  | GraderName
  | "reviewer"
)[];
export type GradedBy = (typeof GRADED_BY)[number];

export const GRADED_BY_LABELS: Record<GradedBy, string> = {
  reviewer: "a reviewer",
  judge: "the judge",
  rules: "the rules",
};

interface Opinion {
  source: LabelSource;
  author: string;
  verdict: LabelVerdict;
  result: Result | null;
}

export type Decided<Given> = Given & { verdict: DecidedVerdict };

/** Each author's last word, unless that is "can't tell". `labels` are of one revision, oldest first. */
export function opinionsOf<Given extends Opinion>(
  labels: readonly Given[],
  source: LabelSource,
): Decided<Given>[] {
  const own = labels.filter((label) => label.source === source);
  return own
    .filter((label) => own.findLast(({ author }) => author === label.author) === label)
    .filter((label): label is Decided<Given> => label.verdict !== "cant_tell");
}

/**
 * The label that speaks for one source: the newest on the side of the majority, as to whether the
 * user was satisfied. An even split has no winner, so that the order of labelling cannot decide it.
 */
export function prevailingLabel<Given extends Opinion>(
  labels: readonly Given[],
  source: LabelSource = "person",
): Decided<Given> | null {
  const opinions = opinionsOf(labels, source);
  const sides = groupBy(opinions, ({ verdict }) => isSatisfied(verdict));
  const majority = [...sides.values()].find((side) => side.length > opinions.length / 2);
  return majority ? lastOf(majority) : null;
}

/** A label that gives only a verdict takes the grader's result, where that has the same verdict. */
export function standingResult(label: Opinion | null, graded: Result | null): Result | null {
  if (!label) return graded;
  return label.result ?? (labelVerdictOf(graded) === label.verdict ? graded : null);
}
