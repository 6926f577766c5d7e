import { FlaskConical } from "lucide-react";
import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { Answer } from "@/components/charts/answer";
import { nameText } from "@/components/conversations/visible-text";
import { AddCase } from "@/components/evals/case-fields";
import { CaseList } from "@/components/evals/case-list";
import { RunTable } from "@/components/evals/run-table";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Snippet } from "@/components/ui/snippet";
import { listCases } from "@/lib/evals/list-cases";
import { listRuns, type RunSummary } from "@/lib/evals/register";
import { roleAllows } from "@/lib/model/roles";
import { plural } from "@/lib/util/text";

export const metadata: Metadata = { title: "Evals" };

function describeLatest(run: RunSummary): string {
  const server = nameText(`${run.serverName} ${run.serverVersion}`);
  const counts = `${run.passed} of ${plural(run.cases, "case")} passed and ${run.failed} failed`;
  const untried = run.cases - run.passed - run.failed;
  const rest = untried > 0 ? ` ${plural(untried, "was", "were")} skipped or could not run.` : "";
  return `In the latest run, against ${server}, ${counts}.${rest}`;
}

export default async function EvalsPage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const { slug } = project;
  const [runs, cases] = await Promise.all([
    listRuns(db, project.id),
    listCases(db, project.id, { withRetired: true }),
  ]);
  const canEdit = roleAllows(user.role, "member");
  const latest = runs.find(({ finishedAt }) => finishedAt);
  const retiredLast = cases.toSorted(
    (a, b) => Number(a.retiredAt !== null) - Number(b.retiredAt !== null),
  );
  const adding = canEdit && (
    <>
      <AddCase slug={slug} kind="known_answer" />
      <AddCase slug={slug} kind="probe" />
    </>
  );

  return (
    <>
      <PageHeader title="Evals" actions={adding} />
      {latest && <Answer>{describeLatest(latest)}</Answer>}
      {runs.length > 0 && <RunTable slug={slug} runs={runs} timeZone={project.timeZone} />}
      {cases.length === 0 ? (
        <Card>
          <EmptyState icon={FlaskConical} title="No eval cases yet">
            Confirm a failure on the page of a pattern or a conversation, or add a question whose
            answer you know.
          </EmptyState>
        </Card>
      ) : (
        <>
          <Card
            title="Run them"
            description="Against a live server: its command, or --url. Tools that may write are not called."
          >
            <Snippet>{`valueloop eval run --project ${slug} -- node server.js`}</Snippet>
          </Card>
          <Card title={plural(cases.length, "case")}>
            <CaseList slug={slug} cases={retiredLast} canEdit={canEdit} />
          </Card>
        </>
      )}
    </>
  );
}
