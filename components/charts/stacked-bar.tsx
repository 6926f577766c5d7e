import { cn } from "@/components/ui/cn";
import { sum } from "@/lib/util/collections";
import { formatCount } from "@/lib/util/format";
import { Drill } from "./drill";
import type { Segment } from "./segments";
import type { Slice } from "./slice";

interface StackedBarProps {
  slice: Slice;
  segments: Segment[];
  /** What the full width stands for, if more than the segments. */
  total?: number;
  /** Pales the bar. */
  smallSample?: boolean;
  className?: string;
}

export function StackedBar({
  slice,
  segments,
  total = 0,
  smallSample,
  className,
}: StackedBarProps) {
  const filled = sum(segments.map(({ count }) => count));
  return (
    <div className={cn("h-2 rounded-xs bg-subtle", className)}>
      <div
        className={cn("flex h-full gap-px", smallSample && "opacity-45")}
        style={{ width: `${(100 * filled) / Math.max(total, filled, 1)}%` }}
      >
        {segments
          .filter(({ count }) => count > 0)
          .map(({ label, color, count, only }) => (
            <Drill
              key={label}
              slice={slice}
              only={only}
              count={count}
              label={`${label}: ${formatCount(count)}`}
              className="min-w-0.5 basis-0 hover:opacity-75"
              style={{ flexGrow: count, backgroundColor: color }}
            >
              {null}
            </Drill>
          ))}
      </div>
    </div>
  );
}
