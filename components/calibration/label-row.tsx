import Link from "next/link";
import { makeExampleAction } from "@/actions/calibration";
import { visibleText } from "@/components/conversations/visible-text";
import { ResultBadge } from "@/components/review/label-badge";
import { LabelSummary } from "@/components/review/label-summary";
import { Badge } from "@/components/ui/badge";
import type { Project } from "@/db/schema/projects";
import { projectHref } from "@/lib/filters/filters";
import type { ListedLabel } from "@/lib/screens/calibration/label-list";
import { truncate } from "@/lib/util/text";
import { ExampleButton } from "./example-button";

const LONGEST_TEXT = 240;
const SIDE = "mb-1 font-medium text-muted text-xs";

interface LabelRowProps {
  project: Project;
  row: ListedLabel;
  mayTeach: boolean;
}

export function LabelRow({ project, row, mayTeach }: LabelRowProps) {
  const { labelled, graded, ask, isExample } = row;
  const couldTeach = labelled.result !== null && labelled.result !== graded?.result;
  return (
    <li className="wrap-anywhere grid gap-x-6 gap-y-2 border-t py-3 lg:grid-cols-3">
      <div className="flex flex-col items-start gap-2">
        <Link
          href={projectHref(project.slug, `conversations/${labelled.conversationId}`)}
          prefetch={false}
          className="min-h-6 font-medium hover:underline"
        >
          {ask === null ? "No ask" : visibleText(truncate(ask, LONGEST_TEXT))}
        </Link>
        {isExample && <Badge tone="accent">Rubric example</Badge>}
        {mayTeach && couldTeach && !isExample && (
          <ExampleButton makeExample={makeExampleAction.bind(null, project.slug, labelled.id)} />
        )}
      </div>
      <div>
        <p className={SIDE}>Label</p>
        <LabelSummary label={labelled} timeZone={project.timeZone} />
      </div>
      {graded && (
        <div>
          <p className={SIDE}>
            The {graded.gradedBy}, version {graded.graderVersion}
          </p>
          <ResultBadge result={graded.result} />
          <p className="mt-1 text-muted">{visibleText(truncate(graded.reason, LONGEST_TEXT))}</p>
        </div>
      )}
    </li>
  );
}
