import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { describeDoubts } from "@/lib/model/doubts";
import { describeCounts, type IngestCounts } from "@/lib/model/imports";
import { formatBytes, formatPercent } from "@/lib/util/format";
import { DoubtList } from "./doubt-list";
import { RejectionList } from "./rejection-list";
import type { Upload } from "./use-uploads";

function toneOf({ accepted, duplicates, rejected }: IngestCounts, warnings: readonly string[]) {
  if (accepted + duplicates === 0) return "danger";
  return rejected + warnings.length > 0 ? "warning" : "success";
}

export function UploadStatus({ upload: { file, progress, controller } }: { upload: Upload }) {
  const name = <span className="wrap-anywhere font-medium">{file.name}</span>;
  if (progress.state === "failed") {
    return (
      <Notice tone="danger">
        {name}: {progress.message}
      </Notice>
    );
  }
  if (progress.state === "done") {
    const warnings = describeDoubts(progress.result.doubts, "screen");
    return (
      <Notice tone={toneOf(progress.result, warnings)}>
        {name}: {describeCounts(progress.result)}.
        <RejectionList {...progress.result} />
        <DoubtList texts={warnings} />
      </Notice>
    );
  }
  return (
    <div className="flex flex-col gap-2 rounded-lg border px-3 py-2">
      <div className="flex items-center gap-3">
        {name}
        <span className="ml-auto shrink-0 text-muted tabular-nums">
          {progress.share < 1
            ? `${formatPercent(progress.share)} of ${formatBytes(file.size)}`
            : "Storing the last calls…"}
        </span>
        <Button size="sm" aria-label={`Stop ${file.name}`} onClick={() => controller.abort()}>
          Stop
        </Button>
      </div>
      <div
        role="progressbar"
        aria-label={file.name}
        aria-valuenow={Math.floor(progress.share * 100)}
        className="h-1.5 overflow-hidden rounded-full bg-subtle"
      >
        <div
          className="h-full bg-accent transition-[width]"
          style={{ width: `${progress.share * 100}%` }}
        />
      </div>
    </div>
  );
}
