import { Braces } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { FieldItem } from "@/components/tools/field-item";
import { ToolHeader } from "@/components/tools/tools-header";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Items } from "@/components/ui/items";
import { parseFilters, projectHref } from "@/lib/filters/filters";
import { roleAllows } from "@/lib/model/roles";
import { loadRecentAnswers } from "@/lib/screens/tools/recent-calls";
import { listDrifts } from "@/lib/signals/drift/check-drift";
import { listFields } from "@/lib/signals/fields/list-fields";
import { listFieldReviews } from "@/lib/signals/fields/reviews";
import { plural } from "@/lib/util/text";

export const metadata: Metadata = { title: "Field review" };

export default async function FieldsPage({ params, searchParams }: ProjectPageProps) {
  const { db, user, project } = await requireProject((await params).project);
  const filters = parseFilters(await searchParams);
  const { tool } = filters;
  if (!tool) redirect(projectHref(project.slug, "tools", filters));

  const [answers, reviews, drifts] = await Promise.all([
    loadRecentAnswers(db, project, { ...filters, tool }),
    listFieldReviews(db, project.id),
    listDrifts(db, project.id),
  ]);
  const server = filters.server ?? answers[0]?.server ?? null;
  const own = answers.filter((call) => call.server === server);
  const fields = listFields(own);
  const reviewOf = (path: string) =>
    reviews.find(
      (review) => review.server === server && review.tool === tool && review.field === path,
    );
  const shared = {
    project,
    drifts,
    tool: { server, tool },
    canEdit: roleAllows(user.role, "member"),
  };

  return (
    <>
      <ToolHeader slice={{ slug: project.slug, filters }} tool={tool} view="fields" />
      {fields.length === 0 ? (
        <Card>
          <EmptyState icon={Braces} title="No fields to review">
            Its recent answers are prose, or were not recorded.
          </EmptyState>
        </Card>
      ) : (
        <Card
          title={plural(fields.length, "field")}
          description={`From its latest ${plural(own.length, "answer")}, in the tool's own order. A value can look right and mean something else, and only someone who knows the domain will see it.`}
        >
          <Items label="Fields">
            {fields.map((field) => (
              <FieldItem key={field.path} {...shared} field={field} review={reviewOf(field.path)} />
            ))}
          </Items>
        </Card>
      )}
    </>
  );
}
