import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { NoMatches } from "@/components/charts/no-matches";
import { FilterBar } from "@/components/filters/filter-bar";
import { FirstRun } from "@/components/first-run/first-run";
import { EmitterGaps } from "@/components/import/emitters-card";
import { Overview } from "@/components/overview/overview";
import { PageHeader } from "@/components/ui/page-header";
import { loadClientCoverage } from "@/lib/counts/client-coverage";
import { loadPersonaTallies } from "@/lib/counts/persona-tallies";
import { summarize } from "@/lib/counts/summary";
import { loadTrend } from "@/lib/counts/trend";
import { parseFilters, type SearchParams } from "@/lib/filters/filters";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { listEmitters } from "@/lib/ingest/emitter-tallies";
import { loadAnchoring } from "@/lib/screens/overview/anchoring";
import { loadVersionChanges } from "@/lib/screens/overview/version-changes";
import { hasCalls } from "@/lib/screens/shell/project-status";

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
