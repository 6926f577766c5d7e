import { Inbox } from "lucide-react";
import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { FilterBar } from "@/components/filters/filter-bar";
import { InboxGroups, InboxPages, InboxTabs } from "@/components/tools/report-inbox";
import { ReportItem } from "@/components/tools/report-item";
import { ToolsHeader } from "@/components/tools/tools-header";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { Items } from "@/components/ui/items";
import { parseFilters } from "@/lib/filters/filters";
import { roleAllows } from "@/lib/model/roles";
import { countReports, inboxViewSchema, listReports } from "@/lib/screens/tools/report-inbox";

export const metadata: Metadata = { title: "Problem reports" };

export default async function ReportsPage({ params, searchParams }: ProjectPageProps) {
  const { db, user, project } = await requireProject((await params).project);
  const query = await searchParams;
  const filters = parseFilters(query);
  const view = inboxViewSchema.parse(query);
  const [counts, reports] = await Promise.all([
    countReports(db, project, filters),
    listReports(db, project, filters, view),
  ]);
  const inbox = { slice: { slug: project.slug, filters }, view, counts };
  const canEdit = roleAllows(user.role, "member");

  return (
    <>
      <ToolsHeader slice={inbox.slice} view="tools/reports" />
      <FilterBar project={project} filters={filters} />
      {counts.length > 0 && <InboxTabs {...inbox} />}
      {reports.length === 0 ? (
        <Card>
          <EmptyState icon={Inbox} title="No reports here">
            Give agents the kit's <Code>report_problem</Code> tool, and they say what they expected
            and what would have helped.
          </EmptyState>
        </Card>
      ) : (
        <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
          <Card>
            <Items label="Problem reports">
              {reports.map((report) => (
                <ReportItem key={report.id} project={project} report={report} canEdit={canEdit} />
              ))}
            </Items>
            <InboxPages {...inbox} />
          </Card>
          <InboxGroups {...inbox} />
        </div>
      )}
    </>
  );
}
