import type { ReactNode } from "react";
import { Term } from "@/components/ui/term";
import { formatShare } from "@/lib/counts/wording";
import { sum } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";
import { Drill } from "./drill";
import type { Segment } from "./segments";
import type { Slice } from "./slice";

export function Swatch({ color }: { color: string }) {
  return (
    <span
      aria-hidden
      className="inline-block size-2 shrink-0 rounded-xs"
      style={{ backgroundColor: color }}
    />
  );
}

export function Legend({ children }: { children: ReactNode }) {
  return <ul className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">{children}</ul>;
}

export function LegendItem({ children }: { children: ReactNode }) {
  return <li className="flex items-center gap-1.5">{children}</li>;
}

/** Names each segment. Given their slice, it shows their shares and counts too. */
export function SegmentLegend({ segments, slice }: { segments: Segment[]; slice?: Slice }) {
  const total = sum(segments.map(({ count }) => count));
  return (
    <Legend>
      {segments.map(({ label, term, color, count, only }) => (
        <LegendItem key={label}>
          <Swatch color={color} />
          <Term name={term}>{label}</Term>
          {slice && (
            <Drill slice={slice} only={only} count={count} className="tabular-nums">
              <span className="font-medium text-ink">{formatShare(count, total)}</span> (
              {formatCount(count)})
            </Drill>
          )}
        </LegendItem>
      ))}
    </Legend>
  );
}
