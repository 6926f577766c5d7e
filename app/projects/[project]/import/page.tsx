import type { Metadata } from "next";
import { requireProject } from "@/app/_access/session";
import { AskAnAdmin } from "@/components/first-run/ask-an-admin";
import { SendCall } from "@/components/first-run/send-call";
import { CatalogueCard } from "@/components/import/catalogue-card";
import { ImportHistory } from "@/components/import/import-history";
import { TraceUpload } from "@/components/import/trace-upload";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { listCatalogues } from "@/lib/ingest/catalogues";
import { listImports } from "@/lib/ingest/import-history";
import { roleAllows } from "@/lib/model/roles";

export const metadata: Metadata = { title: "Import" };

const IMPORTS_SHOWN = 50;

export default async function ImportPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const canUpload = roleAllows(user.role, "member");
  const [imports, catalogues] = await Promise.all([
    listImports(db, project.id, IMPORTS_SHOWN),
    listCatalogues(db, project.id),
  ]);
  return (
    <>
      <PageHeader
        title="Import"
        description="Bring in calls from files, or have your server send them. Importing a file twice adds nothing."
      />
      <Card title="Trace files" description="JSON or JSON Lines, also gzipped.">
        {canUpload ? (
          <TraceUpload slug={project.slug} />
        ) : (
          <AskAnAdmin>Importing needs the member role.</AskAnAdmin>
        )}
      </Card>
      <ImportHistory imports={imports} timeZone={project.timeZone} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <SendCall project={project} role={user.role} title="Send calls over HTTP" />
        <CatalogueCard project={project} catalogues={catalogues} canUpload={canUpload} />
      </div>
    </>
  );
}
