import { Drill } from "@/components/charts/drill";
import type { PlainColumn } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { Link } from "@/components/ui/link";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { usersFailedBy } from "@/lib/fixes/rank";
import { formatCount } from "@/lib/util/format";
import { PatternBadges } from "./badges";
import { likelySliceOf, patternHref, sliceOf } from "./links";

/** The first cell of a pattern's row in a card. */
export function PatternName({ slice, pattern }: { slice: Slice; pattern: Pattern }) {
  return (
    <span className="flex min-w-44 flex-col items-start gap-1">
      <Link href={patternHref(slice, pattern.id)} className="hover:underline">
        {visibleText(pattern.title)}
      </Link>
      <PatternBadges pattern={pattern} />
    </span>
  );
}

/** The conversations that a pattern failed, and apart from them those that it likely did. */
export function FailedCell({ slice, pattern }: { slice: Slice; pattern: Pattern }) {
  const { id, failed, likelyFailed } = pattern;
  const showsFailed = failed > 0 || likelyFailed === 0;
  return (
    <>
      {showsFailed && <Drill slice={sliceOf(slice, id, "failed")} count={failed} />}
      {likelyFailed > 0 && (
        <Drill
          slice={likelySliceOf(slice, id)}
          count={likelyFailed}
          className="block whitespace-nowrap text-muted"
        >
          {showsFailed && "+ "}
          {formatCount(likelyFailed)} likely
        </Drill>
      )}
    </>
  );
}

/** Left out where it would hold only zeros. */
export function failedColumn(slice: Slice, rows: readonly Pattern[]): PlainColumn<Pattern>[] {
  if (rows.every((pattern) => usersFailedBy(pattern) === 0)) return [];
  const cell = (pattern: Pattern) => <FailedCell slice={slice} pattern={pattern} />;
  return [{ header: "Failed", cell, wideOnly: true }];
}
