"use client";

import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { projectHref } from "@/lib/filters/filters";
import type { ReadChoice } from "@/lib/model/intake";
import { isNonEmpty } from "@/lib/util/collections";
import { DropZone } from "./drop-zone";
import { FilePreview } from "./file-preview";
import { UploadStatus } from "./upload-status";
import { type Upload, useUploads } from "./use-uploads";

function broughtCalls({ progress }: Upload): boolean {
  return progress.state === "done" && progress.result.accepted + progress.result.duplicates > 0;
}

interface TraceUploadProps {
  slug: string;
  timeZones: readonly string[];
  /** Of the imports that have been undone. What they added is no news any more. */
  undoneIds: readonly string[];
}

export function TraceUpload({ slug, timeZones, undoneIds }: TraceUploadProps) {
  const { uploads: all, busy, start } = useUploads(slug);
  const [picked, setPicked] = useState<File[]>([]);
  const uploads = all.filter(
    ({ progress }) => progress.state !== "done" || !undoneIds.includes(progress.result.importId),
  );

  if (isNonEmpty(picked)) {
    const confirm = (choices: readonly ReadChoice[]) => {
      setPicked([]);
      start(picked, choices);
    };
    return (
      <FilePreview
        slug={slug}
        files={picked}
        timeZones={timeZones}
        onConfirm={confirm}
        onCancel={() => setPicked([])}
      />
    );
  }
  return (
    <div className="flex flex-col gap-3">
      {!busy && <DropZone onPick={setPicked} />}
      {uploads.map((upload) => (
        <UploadStatus key={upload.id} upload={upload} />
      ))}
      {!busy && uploads.some(broughtCalls) && (
        <Button asChild className="self-start">
          <Link href={projectHref(slug, "")}>
            See the results
            <ArrowRight aria-hidden />
          </Link>
        </Button>
      )}
    </div>
  );
}
