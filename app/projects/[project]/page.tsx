import type { Metadata } from "next";
import { requireProject } from "@/app/_access/session";
import { NoMatches } from "@/components/charts/no-matches";
import { FilterBar } from "@/components/filters/filter-bar";
import { FirstRun } from "@/components/first-run/first-run";
import { EmitterGaps } from "@/components/import/emitters-card";
import { Overview } from "@/components/overview/overview";
import { PageHeader } from "@/components/ui/page-header";
import { loadAnchoring } from "@/lib/analytics/anchoring";
import { loadClientCoverage } from "@/lib/analytics/client-coverage";
import { parseFilters, type SearchParams } from "@/lib/analytics/filters";
import { loadPersonaTallies } from "@/lib/analytics/persona-tallies";
import { hasCalls } from "@/lib/analytics/project-status";
import { summarize } from "@/lib/analytics/summary";
import { loadTrend } from "@/lib/analytics/trend";
import { loadVersionChanges } from "@/lib/analytics/version-changes";
import { listEmitters } from "@/lib/ingest/emitter-tallies";
import { listPatterns } from "@/lib/patterns/list-patterns";

export const metadata: Metadata = { title: "Overview" };

const TOP_PATTERNS = 4;

interface Props {
  params: Promise<{ project: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function OverviewPage({ params, searchParams }: Props) {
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
        <Overview
          slice={slice}
          timeZone={project.timeZone}
          summary={summary}
          anchoring={anchoring}
          trend={trend}
          changes={await loadVersionChanges(db, project, filters, trend)}
          clients={clients}
          personas={personas}
          patterns={patterns}
        />
      )}
    </>
  );
}
