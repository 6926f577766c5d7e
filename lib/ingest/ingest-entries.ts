import type { Database } from "@/db/client";
import type { Entry, Rejection } from "@/lib/formats/entries";
import type { IngestCounts } from "@/lib/model/imports";
import { createDigester } from "./digest";
import { type DigestedEntry, ingestBatch } from "./ingest-batch";

const BATCH_CALLS = 500;
const BATCH_BYTES = 8 * 1024 * 1024;

export interface IngestListeners {
  /** After each batch is committed, with the counts so far. */
  onProgress?(counts: IngestCounts): void | Promise<void>;
  onRejected?(rejection: Rejection): void;
}

interface IngestOptions extends IngestListeners {
  importId: string | null;
  settleSeconds: number;
}

/** The one way in, for requests, uploads and the CLI. Each batch commits by itself. */
export async function ingestEntries(
  db: Database,
  projectId: string,
  entries: AsyncIterable<Entry>,
  { importId, settleSeconds, onProgress, onRejected }: IngestOptions,
): Promise<IngestCounts> {
  const digest = createDigester(importId);
  const counts = { accepted: 0, duplicates: 0, rejected: 0, ignored: 0 };
  let batch: DigestedEntry[] = [];
  let batchBytes = 0;

  function reject(rejection: Rejection): void {
    counts.rejected++;
    onRejected?.(rejection);
  }

  async function flush(): Promise<void> {
    if (batch.length > 0) {
      const outcome = await ingestBatch(db, projectId, batch, settleSeconds);
      counts.accepted += outcome.accepted;
      counts.duplicates += outcome.duplicates;
      outcome.rejections.forEach(reject);
    }
    batch = [];
    batchBytes = 0;
    await onProgress?.({ ...counts });
  }

  for await (const entry of entries) {
    if ("reason" in entry) {
      reject(entry);
      continue;
    }
    batch.push({ ...entry, call: digest(entry.call) });
    batchBytes += entry.size;
    if (batch.length >= BATCH_CALLS || batchBytes >= BATCH_BYTES) await flush();
  }
  await flush();
  return counts;
}
