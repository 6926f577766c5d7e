import { undoImportAction } from "@/app/projects/[project]/import/actions";
import { ConfirmButton } from "@/components/settings/confirm-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { Project } from "@/db/schema/projects";
import type { ImportRow } from "@/lib/ingest/import-history";
import { describeCounts } from "@/lib/model/imports";
import { plural } from "@/lib/model/text";
import { RejectionList } from "./rejection-list";

interface ImportHistoryProps {
  imports: ImportRow[];
  project: Project;
  canUndo: boolean;
}

export function ImportHistory({ project, imports, canUndo }: ImportHistoryProps) {
  if (imports.length === 0) return null;
  return (
    <Card title="Latest imports">
      <ul aria-label="Latest imports" className="divide-y border-t">
        {imports.map((row) => (
          <li key={row.id} className="flex items-start gap-3 py-2.5 last:pb-0">
            <div className="min-w-0 flex-1">
              <p className="flex flex-wrap items-center gap-x-2">
                <span className="wrap-anywhere font-medium">{row.fileName}</span>
                {!row.finishedAt && <Badge tone="warning">Not finished</Badge>}
                {row.undoneAt && <Badge>Undone</Badge>}
              </p>
              <p className="wrap-break-word mt-0.5 text-muted text-xs">
                <Time value={row.startedAt} timeZone={project.timeZone} /> · {describeCounts(row)}.{" "}
                {row.failure}
              </p>
              {row.rejected > 0 && (
                <details className="mt-1 text-xs">
                  <summary className="w-fit cursor-pointer py-1 text-accent">
                    What was rejected
                  </summary>
                  <RejectionList rejections={row.rejections ?? []} rejected={row.rejected} />
                </details>
              )}
            </div>
            {canUndo && !row.undoneAt && row.accepted > 0 && (
              <ConfirmButton
                verb="Undo"
                object={row.fileName}
                consequence={`This removes the ${plural(row.accepted, "call")} that it added, with their grades, labels and eval cases.`}
                action={undoImportAction.bind(null, project.slug, row.id)}
              />
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
