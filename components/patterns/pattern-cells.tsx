import { Drill } from "@/components/charts/drill";
import type { PlainColumn } from "@/components/charts/plain-table";
import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import { Link } from "@/components/ui/link";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { PatternBadges } from "./badges";
import { patternHref, sliceOf } from "./links";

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

/** Left out where it would hold only zeros, which may mean no more than that nothing is decided. */
export function failedColumn(slice: Slice, rows: readonly Pattern[]): PlainColumn<Pattern>[] {
  if (rows.every(({ failed }) => failed === 0)) return [];
  const cell = ({ id, failed }: Pattern) => (
    <Drill slice={sliceOf(slice, id, "failed")} count={failed} />
  );
  return [{ header: "Failed", cell, wideOnly: true }];
}
