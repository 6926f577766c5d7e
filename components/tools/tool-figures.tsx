import { Count } from "@/components/charts/count";
import type { Slice } from "@/components/charts/slice";
import { Stat } from "@/components/charts/stat";
import { isMostlyUndecided, isSmallSample, satisfaction } from "@/lib/analytics/rates";
import type { Spread } from "@/lib/analytics/tools/recent-calls";
import type { ToolRow } from "@/lib/analytics/tools/tool-list";
import { formatShare } from "@/lib/analytics/wording";
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatPercent,
  NO_VALUE,
} from "@/lib/model/format";

function describeSpread(spread: [number, number] | null, format: (value: number) => string) {
  if (!spread) return { figure: NO_VALUE, basis: "Not recorded" };
  const [median, high] = spread.map((value) => format(Math.round(value)));
  return { figure: median, basis: `${high} at the 95th percentile, in recent calls` };
}

export function ToolFigures({
  slice,
  row,
  spread,
}: {
  slice: Slice;
  row: ToolRow;
  spread: Spread;
}) {
  const { calls, errors, empties, tally } = row;
  return (
    <div className="grid grid-cols-2 gap-4 xl:grid-cols-4">
      <Stat
        label="Calls"
        figure={formatCount(calls)}
        basis={`${formatShare(errors, calls)} failed, and ${formatShare(empties, calls)} were empty`}
      />
      <Stat
        label="Satisfaction"
        figure={formatPercent(satisfaction(tally))}
        tentative={isSmallSample(tally) || isMostlyUndecided(tally)}
        basis={
          <>
            of <Count slice={slice} tally={tally} of="decided" /> decided, among{" "}
            <Count slice={slice} tally={tally} of="conversations" /> conversations
          </>
        }
      />
      <Stat label="Median time" {...describeSpread(spread.milliseconds, formatDuration)} />
      <Stat label="Median size" {...describeSpread(spread.bytes, formatBytes)} />
    </div>
  );
}
