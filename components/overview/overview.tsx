import { CorrectedStat } from "@/components/calibration/corrected-stat";
import type { Slice } from "@/components/charts/slice";
import { TrendCard } from "@/components/charts/trend-card";
import { TopPatternsCard } from "@/components/patterns/top-patterns-card";
import type { ClientCoverage } from "@/lib/counts/client-coverage";
import type { PersonaTally } from "@/lib/counts/persona-tallies";
import { isMostlyUndecided, satisfaction } from "@/lib/counts/rates";
import type { Summary } from "@/lib/counts/summary";
import type { Trend } from "@/lib/counts/trend-points";
import type { PatternPage } from "@/lib/fixes/list-patterns";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import type { Anchoring } from "@/lib/screens/overview/anchoring";
import type { VersionChange } from "@/lib/screens/overview/version-changes";
import { CallSuccess, CleanFailures, type SummaryProps } from "./call-stats";
import { ClientsCard } from "./clients-card";
import { FunnelCard } from "./funnel-card";
import { Headline } from "./headline";
import { MeasurabilityCard } from "./measurability-card";
import { NextStep } from "./next-step";
import { PersonasCard } from "./personas-card";
import { SatisfactionAnswer } from "./satisfaction-answer";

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

interface OverviewProps {
  slice: Slice;
  timeZone: string;
  summary: Summary;
  anchoring: Anchoring;
  trend: Trend;
  changes: VersionChange[];
  clients: ClientCoverage[];
  personas: PersonaTally[];
  patterns: PatternPage;
}

export function Overview({
  slice,
  timeZone,
  summary,
  anchoring,
  trend,
  changes,
  clients,
  personas,
  patterns,
}: OverviewProps) {
  return (
    <>
      <SatisfactionAnswer slice={slice} tally={summary} corrected={anchoring.corrected} />
      <KeyFigures slice={slice} summary={summary} corrected={anchoring.corrected} />
      <NextStep slice={slice} tally={summary} anchoring={anchoring} />
      <TopPatternsCard slice={slice} patterns={patterns} />
      <TrendCard slice={slice} trend={trend} changes={changes} timeZone={timeZone} />
      <FunnelCard slice={slice} tally={summary} />
      <div className="grid gap-4 lg:grid-cols-2">
        <MeasurabilityCard slice={slice} summary={summary} />
        <PersonasCard slice={slice} personas={personas} />
      </div>
      <ClientsCard slice={slice} clients={clients} />
    </>
  );
}
