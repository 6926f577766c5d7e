import type { Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { cn } from "@/components/ui/cn";
import { STAGE_COLORS, tint } from "@/components/ui/colors";
import { decidedIn, isMostlyUndecided, isSmallSample, stageShare } from "@/lib/counts/rates";
import type { Stage } from "@/lib/model/results";
import { formatCount, formatPercent, NO_VALUE } from "@/lib/util/format";

/** The scale is fixed, so that a shade means the same under any filter. */
const HOTTEST_SHARE = 0.4;
/** Text keeps its contrast up to the strongest, in both themes. */
const STRENGTH = { weakest: 0.06, strongest: 0.45 };

const CELL = "flex h-8 min-w-18 items-center justify-end gap-1.5 whitespace-nowrap rounded px-2";

function shade(stage: Stage, share: number): string {
  const heat = Math.min(share / HOTTEST_SHARE, 1);
  const strength = STRENGTH.weakest + heat * (STRENGTH.strongest - STRENGTH.weakest);
  return tint(STAGE_COLORS[stage], strength);
}

/** The failures of one row at one stage. A small sample shows its count alone, unshaded. */
export function HeatCell({ slice, tally, stage }: Tallied & { stage: Stage }) {
  const count = tally[stage];
  const share = stageShare(tally, stage);
  if (count === 0 || share === null) {
    return <span className={cn(CELL, "text-muted")}>{decidedIn(tally) > 0 ? 0 : NO_VALUE}</span>;
  }

  const link = { slice, only: { stage }, count };
  if (isSmallSample(tally)) {
    const style = { borderColor: tint(STAGE_COLORS[stage], STRENGTH.strongest) };
    return <Drill {...link} className={cn(CELL, "border border-dashed")} style={style} />;
  }
  return (
    <Drill {...link} className={CELL} style={{ backgroundColor: shade(stage, share) }}>
      <span className="font-medium">
        {isMostlyUndecided(tally) && share >= 0.005 && "≥"}
        {formatPercent(share)}
      </span>{" "}
      <span className="font-normal text-xs">({formatCount(count)})</span>
    </Drill>
  );
}
