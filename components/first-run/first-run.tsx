import { Upload } from "lucide-react";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { ButtonLink } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import type { Project } from "@/db/schema/projects";
import { projectHref } from "@/lib/filters/filters";
import { type Role, roleAllows } from "@/lib/model/roles";
import { AskAnAdmin } from "./ask-an-admin";
import { DemoCard } from "./demo-card";
import { FirstCallWatch } from "./first-call-watch";
import { KitSnippet } from "./kit-snippet";
import { SendCall } from "./send-call";
import { WhatComesNext } from "./what-comes-next";

/** A whole page, heading included, for a project that has no calls. */
export function FirstRun({ project, role }: { project: Project; role: Role }) {
  const canUpload = roleAllows(role, "member");
  const importLink = (
    <ButtonLink href={projectHref(project.slug, "import")} variant="primary">
      <Upload aria-hidden />
      Import a file
    </ButtonLink>
  );
  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-4 lg:pt-10">
      <PageHeader
        title="Bring in your first calls"
        description="Valueloop groups your MCP server's tool calls into conversations, and tells you whether each user got what they came for."
      />
      <WhatComesNext slug={project.slug} />
      <Card
        title="Start from a log that you have"
        description={
          <>
            JSON or CSV with a <Code>tool</Code> for each call, OpenTelemetry spans, or an export
            from Braintrust or Langfuse.
          </>
        }
        actions={canUpload && importLink}
      >
        {!canUpload && <AskAnAdmin>Importing needs the member role.</AskAnAdmin>}
      </Card>
      {roleAllows(role, "admin") && <DemoCard />}
      <KitSnippet slug={project.slug} canCreateKey={roleAllows(role, "admin")} />
      <SendCall project={project} role={role} title="Or send a call" />
      <FirstCallWatch slug={project.slug} />
    </div>
  );
}
