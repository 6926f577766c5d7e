import { Drill } from "@/components/charts/drill";
import { Card } from "@/components/ui/card";
import type { Trend } from "@/lib/counts/trend-points";
import { formatCount, formatDay, formatDayRange } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { sliceOf } from "./links";
import type { PatternProps } from "./pattern-header";

type PatternTrendProps = Omit<PatternProps, "canEdit"> & {
  trend: Trend<{ conversations: number }>;
};

export function PatternTrend({ slice, pattern, trend: { unit, points } }: PatternTrendProps) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return null;
  const peak = Math.max(...points.map(({ tally }) => tally.conversations));
  return (
    <Card title="Trend" description={`Conversations a ${unit}. The most was ${formatCount(peak)}.`}>
      <div className="flex h-24 items-end gap-px border-b sm:gap-0.5">
        {points.map(({ from, to, tally: { conversations } }) => (
          <Drill
            key={from}
            slice={sliceOf(slice, pattern.id)}
            only={{ from, to }}
            count={conversations}
            label={`${formatDayRange(from, to)}: ${plural(conversations, "conversation")}`}
            className="group flex h-full min-w-0 flex-1 items-end justify-center"
          >
            <span
              className="w-full max-w-11 rounded-t-xs bg-accent/70 group-hover:bg-accent"
              style={{ height: `${(100 * conversations) / peak}%` }}
            />
          </Drill>
        ))}
      </div>
      <div className="mt-1 flex justify-between text-muted text-xs">
        <span>{formatDay(first.from)}</span>
        <span>{formatDay(last.to)}</span>
      </div>
    </Card>
  );
}
