import type { FixCheck } from "@/lib/model/patterns";
import { formatCount, formatPercent, formatPoints } from "@/lib/util/format";
import { differenceInterval, type Fraction, shareOf } from "@/lib/util/statistics";
import { hasRegressed, MIN_BASELINE } from "./statistics";

export function describeRate({ count, total }: Fraction): string {
  return `${formatPercent(shareOf(count, total))} (${formatCount(count)} of ${formatCount(total)})`;
}

/** Where a fix stands, in a sentence or two, for a page or a ticket. */
export function describeCheck({ finding, before, after, recent, sampleSize }: FixCheck): string {
  if (finding === "no_baseline") {
    return `Not known yet. A baseline takes ${MIN_BASELINE} conversations, one of them affected, and this has ${formatCount(before.count)} of ${formatCount(before.total)}.`;
  }
  if (finding === "collecting") {
    return `Not known yet. ${formatCount(after.total)} of the ${formatCount(sampleSize ?? 0)} conversations that will decide it have come in.`;
  }
  if (recent && hasRegressed(after, recent)) {
    return `It is back: ${describeRate(recent)} of the latest conversations, against ${describeRate(after)} when the fix was verified.`;
  }
  const { lower = 0, upper = 0 } = differenceInterval(after, before) ?? {};
  const verdict = finding === "dropped" ? "The fix worked" : "No clear drop";
  return `${verdict}: from ${describeRate(before)} to ${describeRate(after)}. The 95% interval of the change is ${formatPoints(lower)} to ${formatPoints(upper)} points.`;
}
