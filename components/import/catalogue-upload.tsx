"use client";

import { useRouter } from "next/navigation";
import useSWRMutation from "swr/mutation";
import { fetchJson } from "@/components/shell/fetch-json";
import { Notice } from "@/components/ui/notice";
import { projectHref } from "@/lib/filters/filters";
import type { CataloguesReply } from "@/lib/ingest/catalogues";
import { sum } from "@/lib/util/collections";
import { plural } from "@/lib/util/text";
import { FilePicker } from "./file-picker";

function describe({ catalogues }: CataloguesReply): string {
  if (!catalogues.some(({ changed }) => changed)) return "This catalogue was known already.";
  const tools = sum(catalogues.map((catalogue) => catalogue.tools));
  return `Stored ${plural(tools, "tool")} of ${plural(catalogues.length, "server")}.`;
}

export function CatalogueUpload({ slug }: { slug: string }) {
  const router = useRouter();
  const { data, error, isMutating, trigger } = useSWRMutation<CataloguesReply, Error, string, File>(
    projectHref(slug, "import/tools"),
    (url: string, { arg }: { arg: File }) => fetchJson(url, { method: "POST", body: arg }),
    { throwOnError: false, onSuccess: () => router.refresh() },
  );
  return (
    <>
      <div>
        <FilePicker
          label="Choose a catalogue"
          disabled={isMutating}
          onPick={([file]) => file && trigger(file)}
        />
      </div>
      {error && <Notice tone="danger">The catalogue was not stored: {error.message}</Notice>}
      {data && !error && <Notice tone="success">{describe(data)}</Notice>}
    </>
  );
}
