import Link from "next/link";
import { projectHref } from "@/lib/filters/filters";
import type { VersionChange } from "@/lib/screens/overview/version-changes";
import { FEWEST_PAIRS } from "@/lib/screens/overview/version-split";
import { formatDay, formatPercent, formatPoints } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function Explanation({ slug, change }: { slug: string; change: VersionChange }) {
  const { before, after, pairs, moves } = change;
  if (before === null || after === null) return "There are no results on both sides to compare.";
  const move = `Satisfaction went from ${formatPercent(before)} to ${formatPercent(after)}.`;
  if (moves) {
    return (
      `${move} The grader changed it by ${formatPoints(moves.grader)} points and the traffic by ` +
      `${formatPoints(moves.traffic)}, going by ${plural(pairs, "conversation")} that both graded.`
    );
  }
  return (
    <>
      {move} To tell the grader’s part from the traffic’s,{" "}
      <Link href={projectHref(slug, "settings/judge")} prefetch={false} className="link">
        backfill
      </Link>{" "}
      until both have graded {FEWEST_PAIRS} earlier conversations. So far it is {pairs}.
    </>
  );
}

export function VersionNotes({ slug, changes }: { slug: string; changes: VersionChange[] }) {
  if (changes.length === 0) return null;
  return (
    <ul aria-label="Changes of grader version" className="mt-3 space-y-1 text-muted">
      {changes.map((change) => (
        <li key={`${change.day} ${change.from} ${change.to}`}>
          <span className="font-medium text-ink">
            Grader version {change.to} replaced {change.from} on {formatDay(change.day)}.
          </span>{" "}
          <Explanation slug={slug} change={change} />
        </li>
      ))}
    </ul>
  );
}
