import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import { BackfillSection } from "@/components/judge/backfill-section";
import { HealthSection } from "@/components/judge/health-section";
import { JudgeStep } from "@/components/judge/judge-step";
import { LimitsSection } from "@/components/judge/limits-section";
import { SetUpSection } from "@/components/judge/set-up-section";
import { VersionsSection } from "@/components/judge/versions-section";
import { loadScoredVersions } from "@/lib/calibration/bench/scored-versions";
import { listRubricExamples } from "@/lib/judge/examples";
import { loadJudgeStatus } from "@/lib/judge/status";
import { loadUsage } from "@/lib/judge/usage";
import { getConfig } from "@/lib/runtime/config";
import { loadConnectStep } from "@/lib/screens/judge/judge-step";

export const metadata: Metadata = { title: "Judge" };

const USAGE_DAYS = 30;

export default async function JudgePage({ params }: { params: Promise<{ project: string }> }) {
  const { db, user, project } = await requireProject((await params).project);
  const status = await loadJudgeStatus(db, project.id, getConfig());
  if (status.health === "not_set") {
    return <SetUpSection step={await loadConnectStep(db, project.id, getConfig())} />;
  }

  const [month, versions, examples] = await Promise.all([
    loadUsage(db, project.id, USAGE_DAYS),
    loadScoredVersions(db, project.id),
    listRubricExamples(db, project.id),
  ]);
  const shown = { project, status, canEdit: user.role === "admin" };
  return (
    <>
      <JudgeStep
        db={db}
        project={project}
        role={user.role}
        className="max-w-5xl rounded-lg border bg-surface p-4"
      />
      <HealthSection {...shown} month={month} />
      <LimitsSection {...shown} />
      <VersionsSection {...shown} versions={versions} examples={examples} />
      <BackfillSection {...shown} />
    </>
  );
}
