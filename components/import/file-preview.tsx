"use client";

import { useState } from "react";
import useSWR from "swr";
import type { ActionResult } from "@/app/_access/actions";
import { saveReadSettingsAction } from "@/app/projects/[project]/import/actions";
import { ActionButton } from "@/components/access/action-button";
import { visibleText } from "@/components/conversations/visible-text";
import { fetchJson } from "@/components/shell/fetch-json";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import { projectHref } from "@/lib/analytics/filters";
import type { Preview } from "@/lib/formats/preview";
import type { NonEmpty } from "@/lib/model/collections";
import { NO_VALUE } from "@/lib/model/format";
import { MAPPABLE_FIELDS, type MappableField, type ReadSettings } from "@/lib/model/intake";
import { plural } from "@/lib/model/text";
import { MappingFields } from "./mapping-fields";

const HEAD_BYTES = 4 * 1024 * 1024;
const COLUMNS: MappableField[] = [
  "tool",
  "timestamp",
  "customer",
  "user",
  "user_query",
  "arguments",
  "response",
  "status",
];

type Reply = Preview & { settings: ReadSettings };

function fetchPreview([slug, file, settings]: [string, File, ReadSettings | null]): Promise<Reply> {
  const query = new URLSearchParams(settings ? { settings: JSON.stringify(settings) } : {});
  if (file.size <= HEAD_BYTES) query.set("whole", "");
  return fetchJson(`${projectHref(slug, "import/preview")}?${query}`, {
    method: "POST",
    body: file.slice(0, HEAD_BYTES),
  });
}

function FirstCalls({ calls }: Pick<Preview, "calls">) {
  const columns = COLUMNS.map((field) => ({
    id: field,
    header: MAPPABLE_FIELDS[field],
    className: "min-w-24 max-w-56 text-xs",
    cell: ([, call]: [string, Preview["calls"][number]]) => (
      <span className="wrap-anywhere line-clamp-3">{visibleText(call[field] ?? NO_VALUE)}</span>
    ),
  }));
  return (
    <DataTable
      label="The first calls"
      columns={columns}
      rows={Object.entries(calls)}
      rowKey={([place]) => place}
    />
  );
}

interface FilePreviewProps {
  slug: string;
  files: NonEmpty<File>;
  onConfirm(): void;
  onCancel(): void;
}

export function FilePreview({ slug, files, onConfirm, onCancel }: FilePreviewProps) {
  const [file] = files;
  const [changed, setChanged] = useState<ReadSettings | null>(null);
  const { data, error } = useSWR<Reply, Error>([slug, file, changed], fetchPreview, {
    keepPreviousData: true,
    revalidateOnFocus: false,
    shouldRetryOnError: false,
  });

  async function confirm(): Promise<ActionResult> {
    const result: ActionResult = changed
      ? await saveReadSettingsAction(slug, changed)
      : { ok: true, value: undefined };
    if (result.ok) onConfirm();
    return result;
  }

  return (
    <section aria-label="Preview" className="flex min-w-0 flex-col gap-3">
      <h3 className="wrap-anywhere font-medium">How {file.name} will be read</h3>
      {!data && !error && <Spinner />}
      {error && <Notice tone="danger">{error.message}</Notice>}
      {data?.rejections.map((text) => (
        <Notice key={text} tone="warning">
          Would be rejected, {text}
        </Notice>
      ))}
      {data && data.calls.length > 0 && <FirstCalls calls={data.calls} />}
      {data?.calls.length === 0 && (
        <Notice>
          No call was found at the start of this file. If it has some, say which field is the tool.
        </Notice>
      )}
      {data && (
        <details open={data.calls.length === 0 || changed !== null || undefined}>
          <summary className="font-medium leading-6 marker:text-muted">
            Choose which field is which
          </summary>
          <p className="mb-3 text-muted">
            The project keeps your choice, for later files, the command line and OTLP.
          </p>
          <MappingFields
            settings={changed ?? data.settings}
            fields={data.fields}
            onChange={setChanged}
          />
        </details>
      )}
      <div className="flex flex-wrap gap-2">
        <ActionButton variant="primary" size="md" action={confirm}>
          Import {plural(files.length, "file")}
        </ActionButton>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </section>
  );
}
