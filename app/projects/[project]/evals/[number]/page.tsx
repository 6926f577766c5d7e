import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { z } from "zod";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { Answer } from "@/components/charts/answer";
import { nameText, visibleText } from "@/components/conversations/visible-text";
import { RunResults } from "@/components/evals/run-results";
import { ToolChanges } from "@/components/tools/tool-changes";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { compareRuns, type RunComparison } from "@/lib/evals/compare-runs";
import { listRuns } from "@/lib/evals/register";
import { projectHref } from "@/lib/filters/filters";
import { RUN_MODE_LABELS } from "@/lib/model/evals";
import { plural } from "@/lib/util/text";

export const metadata: Metadata = { title: "Eval run" };

const runNumber = z.coerce.number().pipe(z.int32().positive());

function describeRun({ cases, base }: RunComparison): string {
  const passed = cases.filter(({ result }) => result.status === "passed").length;
  const moved = (way: string) => cases.filter(({ move }) => move === way).length;
  const own = `${passed} of ${plural(cases.length, "case")} passed.`;
  return base
    ? `${own} Since run #${base.number}: ${moved("fixed")} fixed, ${moved("broke")} broke.`
    : own;
}

export default async function EvalRunPage({
  params,
  searchParams,
}: ProjectPageProps<{ number: string }>) {
  const { project: slug, number: given } = await params;
  const { db, project } = await requireProject(slug);
  const number = runNumber.safeParse(given).data;
  if (!number) notFound();

  const baseNumber = runNumber.safeParse((await searchParams).base).data ?? number - 1;
  const comparison = await compareRuns(db, project.id, number, baseNumber);
  if (!comparison) notFound();
  const { run, base, toolChanges } = comparison;
  const others = (await listRuns(db, project.id)).filter(({ id }) => id !== run.id);

  const about = (
    <>
      {nameText(`${run.serverName} ${run.serverVersion}`)} · {RUN_MODE_LABELS[run.mode]}
      {run.model && ` · ${run.model}, ${run.required} of ${run.repeats} tries needed`} ·{" "}
      <Time value={run.startedAt} timeZone={project.timeZone} />
    </>
  );
  const chooser = others.length > 0 && (
    <form className="flex items-center gap-2">
      <Select name="base" aria-label="Earlier run" defaultValue={base?.number} className="max-w-64">
        {others.map((other) => (
          <option key={other.id} value={other.number}>
            #{other.number} {other.label ?? other.serverVersion}
          </option>
        ))}
      </Select>
      <Button type="submit">Compare</Button>
    </form>
  );

  return (
    <>
      <PageHeader
        title={`Run #${run.number} ${visibleText(run.label ?? "")}`}
        description={about}
        back={{ label: "Evals", href: projectHref(slug, "evals") }}
        actions={chooser}
      />
      <Answer>{describeRun(comparison)}</Answer>
      {run.prediction && (
        <Card title="Prediction" description="Written before the run.">
          <p className="wrap-anywhere whitespace-pre-line">{visibleText(run.prediction)}</p>
        </Card>
      )}
      {toolChanges.length > 0 && (
        <Card title={`What changed in the tools since run #${base?.number}`}>
          <ToolChanges changes={toolChanges} />
        </Card>
      )}
      <RunResults slug={slug} comparison={comparison} />
    </>
  );
}
