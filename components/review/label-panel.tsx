import { labelAction, removeLabelAction } from "@/actions/review";
import { Card } from "@/components/ui/card";
import { Term } from "@/components/ui/term";
import type { Project } from "@/db/schema/projects";
import type { User } from "@/lib/access/users";
import type { PlacedLabel } from "@/lib/calibration/load-labels";
import { roleAllows } from "@/lib/model/roles";
import { LabelForm, RemoveLabel } from "./label-form";
import { LabelSummary } from "./label-summary";

interface LabelPanelProps {
  project: Project;
  user: User;
  /** The one on the page. Null until the conversation has settled. */
  revisionId: string | null;
  labels: PlacedLabel[];
}

export function LabelPanel({ project, user, revisionId, labels }: LabelPanelProps) {
  const mayLabel = roleAllows(user.role, "member");
  if (labels.length === 0 && !(mayLabel && revisionId)) return null;
  const isOwn = ({ source, author, roundId }: PlacedLabel) =>
    mayLabel && source === "person" && author === user.email && roundId === null;
  const own = labels.find((label) => isOwn(label) && label.revisionId === revisionId);

  return (
    <Card aria-label="Labels" className="space-y-3">
      <h2 className="font-semibold text-base">
        <Term name="label">Labels</Term>
      </h2>
      {labels.map((label) => (
        <LabelSummary key={label.id} label={label} timeZone={project.timeZone}>
          {isOwn(label) && (
            <RemoveLabel remove={removeLabelAction.bind(null, project.slug, label.revisionId)} />
          )}
        </LabelSummary>
      ))}
      {mayLabel && revisionId && (
        <details>
          <summary className="font-medium leading-6 marker:text-muted">
            {own ? "Change your label" : "Label this conversation"}
          </summary>
          <p className="mt-1 mb-3 text-muted text-xs">
            It scores the grader. Only the random, blind labels of Review correct the rate.
          </p>
          <LabelForm
            save={labelAction.bind(null, project.slug, revisionId)}
            own={own ? { result: own.result, note: own.note, flags: own.flags } : null}
          />
        </details>
      )}
    </Card>
  );
}
