import { CorrectedStat } from "@/components/calibration/corrected-stat";
import { ChangeStat } from "@/components/charts/change";
import type { Tallied } from "@/components/charts/count";
import { cn } from "@/components/ui/cn";
import { Term } from "@/components/ui/term";
import type { PatternPage } from "@/lib/fixes/list-patterns";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import type { Movement } from "@/lib/screens/overview/movement";
import type { SummaryProps } from "./call-stats";
import { CallSuccess, CleanFailures } from "./call-stats";
import { Headline } from "./headline";
import { WorstCauses } from "./worst-causes";

interface FirstAnswersProps extends Tallied {
  movement: Movement | null;
  patterns: PatternPage;
}

/** Did users get what they came for, is that moving, and what fails them most. */
export function FirstAnswers({ movement, patterns, ...props }: FirstAnswersProps) {
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[5fr_3fr_5fr] sm:max-lg:*:last:col-span-2">
      <Headline {...props} label="Did users get what they came for?" />
      <ChangeStat
        label={<Term name="satisfaction_change">Is that moving?</Term>}
        compared={movement && { ...movement, slice: props.slice }}
      />
      <WorstCauses {...props} patterns={patterns} />
    </div>
  );
}

/** What the rate can be held against: people's labels, and what the calls themselves reported. */
export function KeyFigures({ corrected, ...props }: SummaryProps & { corrected?: CorrectedRate }) {
  return (
    <div className={cn("grid gap-4", corrected ? "lg:grid-cols-[5fr_3fr_5fr]" : "sm:grid-cols-2")}>
      {corrected && <CorrectedStat slug={props.slice.slug} corrected={corrected} raw={null} />}
      <CleanFailures {...props} />
      <CallSuccess {...props} />
    </div>
  );
}
