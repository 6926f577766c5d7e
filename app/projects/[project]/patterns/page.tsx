import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { FilterBar } from "@/components/filters/filter-bar";
import { parseListView } from "@/components/patterns/list-view";
import { MISSING_SHOWN, MissingContent } from "@/components/patterns/missing-content";
import { GROUP_TITLES, OtherList } from "@/components/patterns/other-lists";
import { PatternTable } from "@/components/patterns/pattern-table";
import { PatternsAnswer } from "@/components/patterns/patterns-answer";
import { ViewTabs } from "@/components/patterns/view-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { parseFilters } from "@/lib/filters/filters";
import { parseTableState } from "@/lib/filters/table-state";
import { firstOfEachGroup, pagePatterns, scorePatternsInFull } from "@/lib/fixes/list-patterns";
import { DEFAULT_SORT, PATTERN_SORTS } from "@/lib/fixes/rank";
import { loadMissingContent } from "@/lib/screens/customers/missing-content";

export const metadata: Metadata = { title: "Patterns" };

const PAGE_SIZE = 50;
const SHOWN_OF_OTHERS = 8;

export default async function PatternsPage({ params, searchParams }: ProjectPageProps) {
  const { db, project } = await requireProject((await params).project);
  const query = await searchParams;
  const filters = parseFilters(query);
  const view = parseListView(query);
  const state = parseTableState(query, PATTERN_SORTS, { sort: DEFAULT_SORT, order: "desc" });
  const slice = { slug: project.slug, filters };

  const all = await scorePatternsInFull(db, project, filters);
  const page = { ...state, offset: (state.page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  // Only what is still to fix is divided.
  const firsts =
    view.shelf === "to_fix"
      ? await firstOfEachGroup(db, project.id, all, { ...view, limit: SHOWN_OF_OTHERS })
      : [];
  const group = view.group ?? firsts.find((each) => each.total > 0)?.group;
  const [top, { rows, total }, missing] = await Promise.all([
    pagePatterns(db, project.id, all, { owner: view.owner, limit: 1 }),
    pagePatterns(db, project.id, all, { ...view, group, ...page }),
    view.owner === "customer_success" && view.shelf === "to_fix"
      ? loadMissingContent(db, project, filters).limit(MISSING_SHOWN + 1)
      : [],
  ]);
  return (
    <>
      <PageHeader title="Patterns" />
      <FilterBar project={project} filters={filters} />
      <PatternsAnswer slice={slice} top={top.rows[0]} total={top.total} owner={view.owner} />
      <ViewTabs slice={slice} view={view} patterns={all} />
      {group && <h2 className="font-semibold text-base">{GROUP_TITLES[group]}</h2>}
      <PatternTable
        slice={slice}
        view={view}
        rows={rows}
        state={state}
        paging={{ pageSize: PAGE_SIZE, total }}
        timeZone={project.timeZone}
      />
      {firsts
        .filter((each) => each.group !== group)
        .map((each) => (
          <OtherList
            key={each.group}
            slice={slice}
            view={{ ...view, group: each.group }}
            page={each}
          />
        ))}
      <MissingContent slice={slice} things={missing} timeZone={project.timeZone} />
    </>
  );
}
