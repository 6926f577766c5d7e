import type { ReactNode } from "react";
import { requireProject } from "@/app/_access/session";
import { GradingNotice } from "@/components/shell/grading-notice";
import { Shell } from "@/components/shell/shell";
import { listProjects } from "@/lib/access/projects";
import { loadProjectStatus } from "@/lib/analytics/project-status";

interface Props {
  params: Promise<{ project: string }>;
  children: ReactNode;
}

export default async function ProjectLayout({ params, children }: Props) {
  const { db, user, project } = await requireProject((await params).project);
  const [projects, status] = await Promise.all([
    listProjects(db),
    loadProjectStatus(db, project.id),
  ]);
  return (
    <Shell user={user} project={project} projects={projects}>
      <GradingNotice slug={project.slug} initial={status} />
      {children}
    </Shell>
  );
}
