import type { Slice } from "@/components/charts/slice";
import { TrendCard } from "@/components/charts/trend-card";
import { TopPatternsCard } from "@/components/patterns/top-patterns-card";
import type { ClientCoverage } from "@/lib/counts/client-coverage";
import type { PersonaTally } from "@/lib/counts/persona-tallies";
import type { Summary } from "@/lib/counts/summary";
import type { Trend } from "@/lib/counts/trend-points";
import type { PatternPage } from "@/lib/fixes/list-patterns";
import type { Anchoring } from "@/lib/screens/overview/anchoring";
import type { VersionChange } from "@/lib/screens/overview/version-changes";
import { ClientsCard } from "./clients-card";
import { FunnelCard } from "./funnel-card";
import { KeyFigures } from "./key-figures";
import { MeasurabilityCard } from "./measurability-card";
import { NextStep } from "./next-step";
import { PersonasCard } from "./personas-card";
import { SatisfactionAnswer } from "./satisfaction-answer";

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
