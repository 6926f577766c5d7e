"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { useProjectStatus } from "@/components/shell/use-project-status";
import { Spinner } from "@/components/ui/spinner";

export function FirstCallWatch({ slug }: { slug: string }) {
  const router = useRouter();
  const arrived = useProjectStatus(slug).data?.hasCalls;
  useEffect(() => {
    if (arrived) router.refresh();
  }, [arrived, router]);

  return (
    <p role="status" className="flex items-center justify-center gap-2 text-muted">
      <Spinner />
      {arrived ? "A call has arrived." : "Waiting for a call. This page will notice."}
    </p>
  );
}
