import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { NoMatches } from "@/components/charts/no-matches";
import { TrendCard } from "@/components/charts/trend-card";
import { FilterBar } from "@/components/filters/filter-bar";
import { FirstRun } from "@/components/first-run/first-run";
import { EmitterGaps } from "@/components/import/emitters-card";
import { ClientsCard } from "@/components/overview/clients-card";
import { FunnelCard } from "@/components/overview/funnel-card";
import { KeyFigures } from "@/components/overview/key-figures";
import { MeasurabilityCard } from "@/components/overview/measurability-card";
import { NextStep } from "@/components/overview/next-step";
import { PersonasCard } from "@/components/overview/personas-card";
import { SatisfactionAnswer } from "@/components/overview/satisfaction-answer";
import { TopPatternsCard } from "@/components/patterns/top-patterns-card";
import { PageHeader } from "@/components/ui/page-header";
import { loadClientCoverage } from "@/lib/counts/client-coverage";
import { loadPersonaTallies } from "@/lib/counts/persona-tallies";
import { summarize } from "@/lib/counts/summary";
import { loadTrend } from "@/lib/counts/trend";
import { parseFilters } from "@/lib/filters/filters";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { listEmitters } from "@/lib/ingest/emitter-tallies";
import { loadAnchoring } from "@/lib/screens/overview/anchoring";
import { loadVersionChanges } from "@/lib/screens/overview/version-changes";
import { hasCalls } from "@/lib/screens/shell/project-status";
import type { ProjectPageProps } from "./page-props";

export const metadata: Metadata = { title: "Overview" };

const TOP_PATTERNS = 4;

export default async function OverviewPage({ params, searchParams }: ProjectPageProps) {
  const { db, user, project } = await requireProject((await params).project);
  if (!(await hasCalls(db, project.id))) return <FirstRun project={project} role={user.role} />;

  const filters = parseFilters(await searchParams);
  const slice = { slug: project.slug, filters };
  const [summary, anchoring, trend, clients, personas, patterns] = await Promise.all([
    summarize(db, project, filters),
    loadAnchoring(db, project, filters),
    loadTrend(db, project, filters),
    loadClientCoverage(db, project, filters),
    loadPersonaTallies(db, project, filters),
    listPatterns(db, project, filters, { limit: TOP_PATTERNS }),
  ]);
  return (
    <>
      <PageHeader title="Overview" />
      <FilterBar project={project} filters={filters} />
      {summary.unmeasurable > summary.measurable && (
        <EmitterGaps emitters={await listEmitters(db, project.id)} />
      )}
      {summary.conversations === 0 ? (
        <NoMatches slice={slice} path="" />
      ) : (
        <>
          <SatisfactionAnswer slice={slice} tally={summary} corrected={anchoring.corrected} />
          <KeyFigures slice={slice} summary={summary} corrected={anchoring.corrected} />
          <NextStep slice={slice} tally={summary} anchoring={anchoring} />
          <TopPatternsCard slice={slice} patterns={patterns} />
          <TrendCard
            slice={slice}
            trend={trend}
            changes={await loadVersionChanges(db, project, filters, trend)}
            timeZone={project.timeZone}
          />
          <FunnelCard slice={slice} tally={summary} />
          <div className="grid gap-4 lg:grid-cols-2">
            <MeasurabilityCard slice={slice} summary={summary} />
            <PersonasCard slice={slice} personas={personas} />
          </div>
          <ClientsCard slice={slice} clients={clients} />
        </>
      )}
    </>
  );
}
