import { CorrectedStat } from "@/components/calibration/corrected-stat";
import { isMostlyUndecided, satisfaction } from "@/lib/counts/rates";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { CallSuccess, CleanFailures, type SummaryProps } from "./call-stats";
import { Headline } from "./headline";

export function KeyFigures({
  corrected,
  ...props
}: SummaryProps & { corrected: CorrectedRate | null }) {
  const { slice, summary } = props;
  if (!corrected) {
    return (
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[2fr_1fr_1fr] sm:max-lg:*:first:col-span-2">
        <Headline slice={slice} tally={summary} label="Satisfaction" />
        <CallSuccess {...props} />
        <CleanFailures {...props} />
      </div>
    );
  }
  // The two share a scale only when they are rates of the same conversations.
  const comparable = corrected.conversations === summary.measurable && !isMostlyUndecided(summary);
  return (
    <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-[3fr_3fr_2fr_2fr]">
      <CorrectedStat
        slug={slice.slug}
        corrected={corrected}
        raw={comparable ? satisfaction(summary) : null}
      />
      <Headline slice={slice} tally={summary} label="Raw rate" />
      <CallSuccess {...props} />
      <CleanFailures {...props} />
    </div>
  );
}
