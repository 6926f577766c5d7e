"use client";

import { SearchX } from "lucide-react";
import { useParams } from "next/navigation";
import { DeadEnd } from "@/components/shell/dead-end";
import { ButtonLink } from "@/components/ui/link";
import { projectHref } from "@/lib/filters/filters";

export default function NotFoundInProject() {
  const { project } = useParams<{ project: string }>();
  const action = (
    <ButtonLink href={projectHref(project, "conversations")} variant="primary">
      Search conversations
    </ButtonLink>
  );
  return (
    <DeadEnd icon={SearchX} title="Not found in this project" actions={action}>
      The link may be incomplete, or belong to another project.
    </DeadEnd>
  );
}
