"use client";

import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import type { ProjectStatus } from "@/lib/screens/shell/project-status";
import { formatDuration } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { useProjectStatus } from "./use-project-status";

function useRefreshWhenDone(done: boolean): void {
  const router = useRouter();
  const wasDone = useRef(done);
  useEffect(() => {
    if (done && !wasDone.current) router.refresh();
    wasDone.current = done;
  }, [done, router]);
}

export function GradingNotice({ slug, initial }: { slug: string; initial: ProjectStatus }) {
  const { grading } = useProjectStatus(slug, initial).data ?? initial;
  const { state, waiting, overdueSeconds, setAside } = grading;
  useRefreshWhenDone(state === "current");
  const backlog = plural(waiting, "conversation");

  switch (state) {
    case "current":
      if (setAside === 0) return null;
      return (
        <Notice tone="warning">
          <strong className="font-semibold">
            Grading failed on {plural(setAside, "conversation")}
          </strong>
          , which will be tried again within the hour. The server's log says why.
        </Notice>
      );
    case "working":
      // It floats, because under live traffic it comes and goes, and must not move the page.
      return (
        <p className="floating pointer-events-none fixed right-4 bottom-4 flex items-center gap-2 px-3 py-1.5 text-xs tabular-nums">
          <Spinner />
          Grading {backlog}. This page will update.
        </p>
      );
    case "behind":
      return (
        <Notice tone="warning">
          <strong className="font-semibold">Grading is behind</strong> by{" "}
          {formatDuration(overdueSeconds * 1000)}, with {backlog} waiting. If it does not catch up,
          check the server's log, or add a worker with <Code>valueloop worker</Code>.
        </Notice>
      );
    case "stopped":
      return (
        <Notice tone="warning">
          <strong className="font-semibold">Grading has stopped</strong>: no worker is running
          {waiting > 0 && `, with ${backlog} waiting`}. Calls are still stored. Run{" "}
          <Code>valueloop worker</Code> to grade them.
        </Notice>
      );
  }
}
