import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { DailySection } from "@/components/settings/daily-section";
import { RoutesSection } from "@/components/settings/routes-section";
import { listRoutes } from "@/lib/integrations/routes";
import { loadSchedule } from "@/lib/integrations/schedule";
import { availableTrackers } from "@/lib/integrations/trackers";
import { getConfig } from "@/lib/runtime/config";

export const metadata: Metadata = { title: "Integrations" };

export default async function IntegrationsPage({ params }: ProjectPageProps) {
  const { db, user, project } = await requireProject((await params).project);
  const config = getConfig();
  const [routes, schedule] = await Promise.all([
    listRoutes(db, project.id),
    loadSchedule(db, project.id),
  ]);
  const canEdit = user.role === "admin";
  const hasSlack = Boolean(config.VALUELOOP_SLACK_WEBHOOK_URL);

  return (
    <>
      <RoutesSection
        slug={project.slug}
        routes={routes}
        trackers={availableTrackers(config)}
        canEdit={canEdit}
      />
      <DailySection project={project} schedule={schedule} hasSlack={hasSlack} canEdit={canEdit} />
    </>
  );
}
