import type { Metadata } from "next";
import { requireUser } from "@/actions/access/session";
import { createProjectAction } from "@/actions/projects";
import { ActionForm } from "@/components/access/action-form";
import { BackLink, EntryPage } from "@/components/access/entry-page";
import { DemoButton } from "@/components/first-run/demo-card";
import { ProjectFields } from "@/components/settings/project-fields";
import { listProjects } from "@/lib/access/projects";
import { listTimeZones } from "@/lib/access/time-zones";

export const metadata: Metadata = { title: "New project" };

export default async function NewProjectPage() {
  const { db } = await requireUser("admin");
  const [projects, timeZones] = await Promise.all([listProjects(db), listTimeZones(db)]);
  const isFirst = projects.length === 0;
  return (
    <EntryPage
      title={isFirst ? "Name your first project" : "New project"}
      description="A project is one MCP server, or a family of them, with its own keys and taxonomy."
      footer={
        <div className="flex flex-wrap items-center justify-center gap-3">
          {isFirst ? "Or look around first:" : <BackLink />}
          {!projects.some(({ isDemo }) => isDemo) && <DemoButton />}
        </div>
      }
    >
      <ActionForm action={createProjectAction} submitLabel="Create project" wideButton>
        <ProjectFields timeZones={timeZones} />
      </ActionForm>
    </EntryPage>
  );
}
