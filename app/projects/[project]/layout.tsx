import type { ReactNode } from "react";
import { requireProject } from "@/actions/access/session";
import { GradingNotice } from "@/components/shell/grading-notice";
import { Shell } from "@/components/shell/shell";
import { Badge } from "@/components/ui/badge";
import { listProjectsOf } from "@/lib/access/grants";
import { loadProjectStatus } from "@/lib/screens/shell/project-status";

interface Props {
  params: Promise<{ project: string }>;
  children: ReactNode;
}

export default async function ProjectLayout({ params, children }: Props) {
  const { db, user, project } = await requireProject((await params).project);
  const [projects, status] = await Promise.all([
    listProjectsOf(db, user),
    loadProjectStatus(db, project.id),
  ]);
  return (
    <Shell user={user} project={project} projects={projects}>
      {project.isDemo && (
        <p className="text-muted text-xs">
          <Badge tone="accent" className="mr-1">
            Demo
          </Badge>{" "}
          Scripted clients called a real server with planted faults. The customers are fictional and
          the labels simulated.
        </p>
      )}
      <GradingNotice slug={project.slug} initial={status} />
      {children}
    </Shell>
  );
}
