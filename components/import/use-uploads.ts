import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { useSWRConfig } from "swr";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { projectHref } from "@/lib/filters/filters";
import type { ImportResult } from "@/lib/model/imports";
import type { ReadChoice } from "@/lib/model/intake";
import { messageOf } from "@/lib/util/errors";
import { sendFile } from "./send-file";

type Progress =
  | { state: "sending"; share: number }
  | { state: "done"; result: ImportResult }
  | { state: "failed"; message: string };

export interface Upload {
  id: number;
  file: File;
  progress: Progress;
  controller: AbortController;
}

/** Sends files one after another. One that fails does not stop the rest. */
export function useUploads(slug: string) {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const nextId = useRef(0);
  const router = useRouter();
  const { mutate } = useSWRConfig();
  const busy = uploads.some(({ progress }) => progress.state === "sending");
  useLeaveWarning(busy);

  async function send(
    { id, file, controller }: Upload,
    choices: readonly ReadChoice[],
  ): Promise<void> {
    const report = (progress: Progress) =>
      setUploads((all) => all.map((one) => (one.id === id ? { ...one, progress } : one)));
    const query = new URLSearchParams({ name: file.name, choices: JSON.stringify(choices) });
    try {
      const url = `${projectHref(slug, "import/upload")}?${query}`;
      const result = await sendFile<ImportResult>(url, file, {
        signal: controller.signal,
        onProgress: (share) => report({ state: "sending", share }),
      });
      report({ state: "done", result });
    } catch (error) {
      report({ state: "failed", message: messageOf(error) });
    }
    router.refresh();
    await mutate(projectHref(slug, "status"));
  }

  async function start(files: readonly File[], choices: readonly ReadChoice[]): Promise<void> {
    const added = files.map<Upload>((file) => ({
      id: nextId.current++,
      file,
      progress: { state: "sending", share: 0 },
      controller: new AbortController(),
    }));
    setUploads(added);
    for (const upload of added) await send(upload, choices);
  }

  return { uploads, busy, start };
}
