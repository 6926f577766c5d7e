import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { AskAnAdmin } from "@/components/first-run/ask-an-admin";
import { SendCall } from "@/components/first-run/send-call";
import { CatalogueCard } from "@/components/import/catalogue-card";
import { EmittersCard } from "@/components/import/emitters-card";
import { ImportHistory } from "@/components/import/import-history";
import { SavedChoices } from "@/components/import/saved-choices";
import { TraceUpload } from "@/components/import/trace-upload";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { listTimeZones } from "@/lib/access/time-zones";
import { listCatalogues } from "@/lib/ingest/catalogues";
import { listEmitters } from "@/lib/ingest/emitter-tallies";
import { listImports } from "@/lib/ingest/import-history";
import { loadIntake } from "@/lib/ingest/intake";
import { roleAllows } from "@/lib/model/roles";

export const metadata: Metadata = { title: "Import" };

const IMPORTS_SHOWN = 50;

export default async function ImportPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const canUpload = roleAllows(user.role, "member");
  const [imports, catalogues, emitters, intake, timeZones] = await Promise.all([
    listImports(db, project.id, IMPORTS_SHOWN),
    listCatalogues(db, project.id),
    listEmitters(db, project.id),
    loadIntake(db, project.id),
    listTimeZones(db),
  ]);
  return (
    <>
      <PageHeader
        title="Import"
        description="Bring in calls from files, or have your server send them. Importing a file twice adds nothing."
      />
      <Card
        title="Trace files"
        description="JSON, JSON Lines, CSV or TSV, also gzipped: a log, an OpenTelemetry Collector's file, or an export from Braintrust, Langfuse or Valueloop."
      >
        {canUpload ? (
          <TraceUpload
            slug={project.slug}
            timeZones={timeZones}
            undoneIds={imports.filter(({ undoneAt }) => undoneAt).map(({ id }) => id)}
          />
        ) : (
          <AskAnAdmin>Importing needs the member role.</AskAnAdmin>
        )}
      </Card>
      <ImportHistory project={project} imports={imports} canUndo={canUpload} />
      <SavedChoices slug={project.slug} settings={intake} canRemove={canUpload} />
      <EmittersCard emitters={emitters} />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <SendCall project={project} role={user.role} title="Send calls over HTTP" />
        <CatalogueCard project={project} catalogues={catalogues} canUpload={canUpload} />
      </div>
    </>
  );
}
