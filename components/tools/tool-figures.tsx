import { BasisLinks } from "@/components/charts/basis";
import { Count } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { Stat } from "@/components/charts/stat";
import { isSmallSample } from "@/lib/counts/rates";
import { formatSatisfaction, formatShare } from "@/lib/counts/wording";
import type { Spread } from "@/lib/screens/tools/recent-calls";
import type { ToolRow } from "@/lib/screens/tools/tool-list";
import { formatBytes, formatCount, formatDuration, NO_VALUE } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function describeSpread(spread: [number, number] | null, format: (value: number) => string) {
  if (!spread) return { figure: NO_VALUE, basis: "Not recorded" };
  const [median, high] = spread.map((value) => format(Math.round(value)));
  return { figure: median, basis: `${high} at the 95th percentile, in recent calls` };
}

function WhatCallsGave({ slice, row }: { slice: Slice; row: ToolRow }) {
  const share = (what: "error" | "nothing", count: number) => (
    <Drill slice={slice} only={{ gave: `${what}:${row.tool}` }} count={count} countsCalls>
      {formatShare(count, row.calls)}
    </Drill>
  );
  return (
    <>
      {share("error", row.errors)} gave an error, and {share("nothing", row.empties)} gave nothing
    </>
  );
}

function asidesOn({ errors, hiddenErrors, cancelled, unclear }: ToolRow): string[] {
  const asides: [number, string][] = [
    [
      hiddenErrors,
      `${formatCount(hiddenErrors)} of ${plural(errors, "error")} came under a clean status.`,
    ],
    [cancelled, `${plural(cancelled, "call was", "calls were")} cancelled.`],
    [unclear, `${plural(unclear, "reply is", "replies are")} unclear.`],
  ];
  return asides.filter(([count]) => count > 0).map(([, sentence]) => sentence);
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
  const { calls, tally } = row;
  const asides = asidesOn(row);
  return (
    <div className="grid grid-cols-2 gap-4 xl:grid-cols-4">
      <Stat
        label="Calls"
        figure={formatCount(calls)}
        basis={<WhatCallsGave slice={slice} row={row} />}
      >
        {asides.length > 0 && <p className="text-muted text-xs">{asides.join(" ")}</p>}
      </Stat>
      <Stat
        label="Satisfaction"
        figure={formatSatisfaction(tally)}
        tentative={isSmallSample(tally)}
        basis={
          <>
            of <Count slice={slice} tally={tally} of="measurable" noun="conversation" />
            {tally.measurable > 0 && ": "}
            <BasisLinks slice={slice} tally={tally} />
          </>
        }
      />
      <Stat label="Median time" {...describeSpread(spread.milliseconds, formatDuration)} />
      <Stat label="Median size" {...describeSpread(spread.bytes, formatBytes)} />
    </div>
  );
}
