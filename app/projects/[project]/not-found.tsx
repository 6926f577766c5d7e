"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import { DeadEnd } from "@/components/shell/dead-end";
import { Button } from "@/components/ui/button";
import { projectHref } from "@/lib/filters/filters";

export default function NotFoundInProject() {
  const { project } = useParams<{ project: string }>();
  const action = (
    <Button asChild variant="primary">
      <Link href={projectHref(project, "conversations")}>Search conversations</Link>
    </Button>
  );
  return (
    <DeadEnd icon={SearchX} title="Not found in this project" actions={action}>
      The link may be incomplete, or belong to another project.
    </DeadEnd>
  );
}
