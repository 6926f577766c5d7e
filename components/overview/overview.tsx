import type { Slice } from "@/components/charts/slice";
import { TrendCard } from "@/components/charts/trend-card";
import { TopPatternsCard } from "@/components/patterns/top-patterns-card";
import type { ClientCoverage } from "@/lib/analytics/client-coverage";
import type { PersonaTally } from "@/lib/analytics/persona-tallies";
import type { Summary } from "@/lib/analytics/summary";
import type { Trend } from "@/lib/analytics/trend-points";
import type { PatternPage } from "@/lib/patterns/list-patterns";
import { CallSuccess, CleanFailures } from "./call-stats";
import { ClientsCard } from "./clients-card";
import { FunnelCard } from "./funnel-card";
import { Headline } from "./headline";
import { MeasurabilityCard } from "./measurability-card";
import { NextStep } from "./next-step";
import { PersonasCard } from "./personas-card";
import { SatisfactionAnswer } from "./satisfaction-answer";

interface OverviewProps {
  slice: Slice;
  timeZone: string;
  summary: Summary;
  trend: Trend;
  clients: ClientCoverage[];
  personas: PersonaTally[];
  patterns: PatternPage;
}

export function Overview({
  slice,
  timeZone,
  summary,
  trend,
  clients,
  personas,
  patterns,
}: OverviewProps) {
  return (
    <>
      <SatisfactionAnswer slice={slice} tally={summary} />
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[2fr_1fr_1fr] sm:max-lg:*:first:col-span-2">
        <Headline slice={slice} tally={summary} />
        <CallSuccess slice={slice} summary={summary} />
        <CleanFailures slice={slice} summary={summary} />
      </div>
      <NextStep slice={slice} tally={summary} />
      <TopPatternsCard slice={slice} patterns={patterns} />
      <TrendCard slice={slice} trend={trend} timeZone={timeZone} />
      <FunnelCard slice={slice} tally={summary} />
      <div className="grid gap-4 lg:grid-cols-2">
        <MeasurabilityCard slice={slice} summary={summary} />
        <PersonasCard slice={slice} personas={personas} />
      </div>
      <ClientsCard slice={slice} clients={clients} />
    </>
  );
}
