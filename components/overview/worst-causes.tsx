import type { Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { likelySliceOf, patternHref, patternsHref, sliceOf } from "@/components/patterns/links";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { unservedIn } from "@/lib/counts/rates";
import type { Pattern, PatternPage } from "@/lib/fixes/list-patterns";
import { usersFailedBy } from "@/lib/fixes/rank";
import { formatCount } from "@/lib/util/format";

function Toll({
  slice,
  pattern: { id, failed, likelyFailed, unsampled },
}: {
  slice: Slice;
  pattern: Pattern;
}) {
  return (
    <span className="flex shrink-0 flex-col items-end text-xs tabular-nums leading-5">
      {failed > 0 && (
        <Drill
          slice={sliceOf(slice, id, "failed")}
          count={failed}
          className="font-medium text-fail"
        >
          {formatCount(failed)} failed
        </Drill>
      )}
      {unsampled > likelyFailed && (
        <span className="text-muted">about {formatCount(unsampled)} not sampled</span>
      )}
      {likelyFailed > 0 && likelyFailed >= unsampled && (
        <Drill slice={likelySliceOf(slice, id)} count={likelyFailed} className="text-muted">
          {formatCount(likelyFailed)} likely
        </Drill>
      )}
    </span>
  );
}

/** `patterns` are ranked by the users that they failed. */
export function WorstCauses({ patterns, ...props }: Tallied & { patterns: PatternPage }) {
  const { slice, tally } = props;
  const worst = patterns.rows.filter((pattern) => usersFailedBy(pattern) > 0);
  return (
    <Card className="flex flex-col">
      <h2 className="font-medium text-muted">What fails them most?</h2>
      {worst.length === 0 && (
        <p className="mt-1 text-muted">
          {unservedIn(tally) > 0 ? "No root cause stands out yet." : "No failure has been found."}
        </p>
      )}
      <ol aria-label="Worst causes" className="divide-y">
        {worst.map((pattern) => (
          <li key={pattern.id} className="flex items-start justify-between gap-3 py-1.5">
            <Link
              href={patternHref(slice, pattern.id)}
              className="wrap-anywhere line-clamp-2 min-h-6 font-medium hover:underline"
            >
              {visibleText(pattern.title)}
            </Link>
            <Toll slice={slice} pattern={pattern} />
          </li>
        ))}
      </ol>
      {patterns.total > 0 && (
        <p className="mt-auto pt-2 text-xs">
          <Link href={patternsHref(slice)} className="link inline-block leading-6">
            All patterns ({formatCount(patterns.total)})
          </Link>
        </p>
      )}
    </Card>
  );
}
