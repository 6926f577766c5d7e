import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { Progress } from "@/lib/calibration/queue";
import { projectHref } from "@/lib/filters/filters";
import { REVIEW_BATCH } from "@/lib/model/label";
import { plural } from "@/lib/util/text";
import { KeyButton } from "./key-button";
import { useKeys } from "./use-keys";
import type { Queue } from "./use-queue";

interface BatchProgressProps {
  slug: string;
  /** Of this batch. */
  done: number;
  progress: Progress;
}

/** It gives no running rate, which would colour the labels still to come. */
export function BatchProgress({ slug, progress, ...batch }: BatchProgressProps) {
  const { labelled, toBegin, weekly } = progress;
  const [done, size] = weekly ? [labelled, toBegin] : [batch.done, REVIEW_BATCH];
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <progress
        aria-label="This batch"
        value={done}
        max={size}
        className="h-1.5 w-40 appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      />
      <span className="font-medium tabular-nums">
        {done} of {size}
      </span>
      {labelled >= toBegin ? (
        <Link href={projectHref(slug, "calibration")} className="link">
          See the corrected rate
        </Link>
      ) : (
        <span className="text-muted">
          {plural(toBegin - labelled, "more label")} until{" "}
          {weekly ? "the week is done" : "there is a corrected rate"}
        </span>
      )}
    </div>
  );
}

export function QueueProblem({ queue }: { queue: Queue }) {
  const unsaved = queue.given.filter(({ problem }) => problem !== null);
  const problem = unsaved.at(-1)?.problem ?? queue.problem;
  useKeys({ t: problem ? queue.retry : undefined });
  if (!problem) return null;
  return (
    <Notice tone="danger">
      {problem} {unsaved.length > 0 && `${plural(unsaved.length, "label")} could not be saved yet.`}
      <KeyButton shortcut="T" size="sm" className="ml-2" onClick={queue.retry}>
        Try again
      </KeyButton>
    </Notice>
  );
}
