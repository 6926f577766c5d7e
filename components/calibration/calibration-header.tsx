import { Download } from "lucide-react";
import { Button } from "@/components/ui/button";
import { ButtonLink } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { projectHref } from "@/lib/filters/filters";
import { type Role, roleAllows } from "@/lib/model/roles";
import { ImportDialog } from "./import-dialog";

interface HeaderProps {
  slug: string;
  role: Role;
  hasLabels: boolean;
}

export function CalibrationHeader({ slug, role, hasLabels }: HeaderProps) {
  const download = (format: string) => (
    <Button asChild variant="ghost">
      <a href={`${projectHref(slug, "calibration/labels")}?format=${format}`} download>
        <Download aria-hidden />
        <span className="sr-only">Export labels as </span>
        {format.toUpperCase()}
      </a>
    </Button>
  );
  return (
    <PageHeader
      title="Calibration"
      actions={
        <>
          {hasLabels && download("csv")}
          {hasLabels && download("jsonl")}
          {roleAllows(role, "admin") && <ImportDialog slug={slug} />}
          {roleAllows(role, "member") && (
            <ButtonLink href={projectHref(slug, "review")} variant="primary">
              {hasLabels ? "Label more" : "Start labelling"}
            </ButtonLink>
          )}
        </>
      }
    />
  );
}
