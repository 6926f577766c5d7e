import { Link } from "@/components/ui/link";
import type { Answerer } from "@/lib/counts/grader-changes";
import { satisfaction } from "@/lib/counts/rates";
import { formatPoints, formatSatisfaction } from "@/lib/counts/wording";
import { projectHref } from "@/lib/filters/filters";
import type { GraderMark } from "@/lib/screens/overview/grader-marks";
import { MARKS_EXPLAINED } from "@/lib/screens/overview/grader-marks";
import { formatDay } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function nameOfGrader(grader: Answerer): string {
  if (typeof grader === "number") return `the judge of version ${grader}`;
  return grader === "estimate" ? "the estimate" : "reviewers";
}

function Explanation({ slug, mark }: { slug: string; mark: GraderMark }) {
  const { before, after, pairs, gradersPart } = mark;
  const [was, is] = [satisfaction(before), satisfaction(after)];
  if (was === null || is === null) return null;
  const move = `Satisfaction went from ${formatSatisfaction(before)} to ${formatSatisfaction(after)}.`;
  if (pairs !== null && gradersPart !== null) {
    return (
      `${move} The grader changed it by ${formatPoints(gradersPart)} and the traffic by ` +
      `${formatPoints(is - was - gradersPart)}, going by ${plural(pairs, "conversation")} that both graded.`
    );
  }
  return (
    <>
      {move} Any of that may be the grader’s doing.{" "}
      <Link href={projectHref(slug, "settings/judge")} className="link">
        Have one judge grade both sides
      </Link>{" "}
      to compare them.
    </>
  );
}

export function GraderNotes({ slug, marks }: { slug: string; marks: GraderMark[] }) {
  if (marks.length === 0) return null;
  return (
    <ul aria-label="Changes of grader" className="mt-3 space-y-1 text-muted">
      {marks.slice(0, MARKS_EXPLAINED).map((mark) => (
        <li key={mark.day}>
          <span className="font-medium text-ink">
            From {formatDay(mark.day)}, answers come from {nameOfGrader(mark.to)} in place of{" "}
            {nameOfGrader(mark.from)}.
          </span>{" "}
          <Explanation slug={slug} mark={mark} />
        </li>
      ))}
    </ul>
  );
}
