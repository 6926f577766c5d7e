"use client";

import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { projectHref } from "@/lib/analytics/filters";
import { isNonEmpty } from "@/lib/model/collections";
import { DropZone } from "./drop-zone";
import { FilePreview } from "./file-preview";
import { UploadStatus } from "./upload-status";
import { type Upload, useUploads } from "./use-uploads";

function broughtCalls({ progress }: Upload): boolean {
  return progress.state === "done" && progress.result.accepted + progress.result.duplicates > 0;
}

export function TraceUpload({ slug }: { slug: string }) {
  const { uploads, busy, start } = useUploads(slug);
  const [picked, setPicked] = useState<File[]>([]);

  if (isNonEmpty(picked)) {
    const confirm = () => {
      setPicked([]);
      start(picked);
    };
    return (
      <FilePreview slug={slug} files={picked} onConfirm={confirm} onCancel={() => setPicked([])} />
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
