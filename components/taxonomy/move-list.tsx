import { ArrowRight } from "lucide-react";
import type { EditPreview } from "@/lib/model/taxonomy";
import { sum } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { ExampleAsks } from "./example-asks";

function headlineOf({ moves, tried, total }: EditPreview): string {
  const moved = sum(moves.map(({ count }) => count));
  const all = plural(tried, "conversation");
  if (tried < total) return `${formatCount(moved)} of the latest ${all} would move.`;
  return moved === 0
    ? "No conversation would move."
    : `${formatCount(moved)} of ${all} would move.`;
}

export function MoveList({ slug, preview }: { slug: string; preview: EditPreview }) {
  return (
    <>
      <p role="status" className="font-medium">
        {headlineOf(preview)}
      </p>
      <ul aria-label="Moves" className="max-h-64 divide-y overflow-y-auto empty:hidden">
        {preview.moves.map(({ from, to, count, examples }) => (
          <li key={`${from}\n${to}`} className="flex gap-3 py-2 last:pb-0">
            <span className="min-w-8 text-right font-medium tabular-nums">
              {formatCount(count)}
            </span>
            <div className="min-w-0 flex-1">
              <p className="wrap-anywhere">
                {from ?? "Unclassified"}
                <ArrowRight aria-hidden className="mx-1.5 inline size-3.5 text-muted" />
                <span className="sr-only"> to </span>
                <span className="font-medium">{to ?? "Unclassified"}</span>
              </p>
              <ExampleAsks slug={slug} examples={examples} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
