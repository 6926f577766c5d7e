import type { Project } from "@/db/schema/projects";
import type { JudgeStatus } from "@/lib/judge/status";

export interface JudgeSectionProps {
  project: Project;
  status: JudgeStatus;
  canEdit: boolean;
}
