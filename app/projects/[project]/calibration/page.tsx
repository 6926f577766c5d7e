import { Scale } from "lucide-react";
import type { Metadata } from "next";
import { requireProject } from "@/actions/access/session";
import type { ProjectPageProps } from "@/app/projects/[project]/page-props";
import { CalibrationHeader } from "@/components/calibration/calibration-header";
import { CalibrationView } from "@/components/calibration/calibration-view";
import { EstimateCard } from "@/components/calibration/estimate-card";
import { LabelsCard } from "@/components/calibration/labels-card";
import { EmptyState } from "@/components/ui/empty-state";
import { loadEstimate } from "@/lib/estimate/store";
import { FEWEST_LABELS } from "@/lib/model/label";
import { roleAllows } from "@/lib/model/roles";
import { loadCalibration } from "@/lib/screens/calibration/calibration-page";
import { labelViewSchema, listLabels } from "@/lib/screens/calibration/label-list";

export const metadata: Metadata = { title: "Calibration" };

export default async function CalibrationPage({ params, searchParams }: ProjectPageProps) {
  const { db, user, project } = await requireProject((await params).project);
  const query = await searchParams;
  const calibration = await loadCalibration(db, project, query.set);
  const estimate = <EstimateCard fit={(await loadEstimate(db, project.id))?.fit} />;
  const header = (
    <CalibrationHeader slug={project.slug} role={user.role} hasLabels={!!calibration} />
  );
  if (!calibration) {
    return (
      <>
        {header}
        <EmptyState icon={Scale} title="Nobody has checked the grader yet">
          A good grader can be many points off what people would say. Label {FEWEST_LABELS} randomly
          drawn conversations in Review, and this page gives the corrected rate with its interval.
        </EmptyState>
        {estimate}
      </>
    );
  }

  const view = labelViewSchema.parse(query);
  const address = { slug: project.slug, setKey: calibration.chosen.key };
  return (
    <>
      {header}
      <CalibrationView address={address} calibration={calibration} slice={view.slice}>
        {estimate}
      </CalibrationView>
      <LabelsCard
        project={project}
        address={address}
        view={view}
        list={await listLabels(db, project.id, calibration, view)}
        mayTeach={roleAllows(user.role, "member")}
      />
    </>
  );
}
