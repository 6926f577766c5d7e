import Link from "next/link";
import type { Slice } from "@/components/charts/slice";
import { visibleText } from "@/components/conversations/visible-text";
import type { Pattern } from "@/lib/fixes/list-patterns";
import { PatternBadges } from "./badges";
import { patternHref } from "./links";

/** The first cell of a pattern's row in a card. */
export function PatternName({ slice, pattern }: { slice: Slice; pattern: Pattern }) {
  return (
    <span className="flex min-w-44 flex-col items-start gap-1">
      <Link href={patternHref(slice, pattern.id)} prefetch={false} className="hover:underline">
        {visibleText(pattern.title)}
      </Link>
      <PatternBadges pattern={pattern} />
    </span>
  );
}
