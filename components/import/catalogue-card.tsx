import { PlainTable } from "@/components/charts/plain-table";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Time } from "@/components/ui/time";
import type { Project } from "@/db/schema/projects";
import type { CatalogueSummary } from "@/lib/ingest/catalogues";
import { CatalogueUpload } from "./catalogue-upload";

interface CatalogueCardProps {
  project: Project;
  catalogues: CatalogueSummary[];
  canUpload: boolean;
}

export function CatalogueCard({ project, catalogues, canUpload }: CatalogueCardProps) {
  const description = (
    <>
      Your server's answer to <Code>tools/list</Code>, as JSON. With it, grading can tell bad
      arguments, and requests that no tool could serve.
    </>
  );
  return (
    <Card title="Tool catalogue" description={description}>
      <div className="flex flex-col gap-3">
        {catalogues.length > 0 && (
          <PlainTable
            label="Catalogues"
            rows={catalogues}
            rowKey={({ server }) => server ?? ""}
            columns={[
              { header: "Server", cell: ({ server }) => server ?? "Any server" },
              { header: "Tools", cell: ({ toolCount }) => toolCount },
              { header: "Version", cell: ({ version }) => version },
              {
                header: "Received",
                cell: ({ receivedAt }) => (
                  <Time value={receivedAt} timeZone={project.timeZone} format="date" />
                ),
              },
            ]}
          />
        )}
        {canUpload && <CatalogueUpload slug={project.slug} />}
      </div>
    </Card>
  );
}
