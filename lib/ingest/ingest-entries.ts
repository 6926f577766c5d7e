import type { Database } from "@/db/client";
import type { Entry, KeptEntry, Rejection } from "@/lib/formats/entries";
import type { Span } from "@/lib/formats/spans/span";
import { UserError } from "@/lib/model/errors";
import type { IngestCounts } from "@/lib/model/imports";
import type { Privacy } from "@/lib/model/intake";
import type { JsonObject } from "@/lib/model/json";
import { createDigester } from "./digest";
import { type DigestedEntry, ingestBatch } from "./ingest-batch";
import { ingestSpans } from "./ingest-spans";
import { scrub } from "./scrub";

const BATCH_RECORDS = 500;
const BATCH_BYTES = 8 * 1024 * 1024;

export interface IngestListeners {
  /** After each batch is committed, with the counts so far. */
  onProgress?(counts: IngestCounts): void | Promise<void>;
  onRejected?(rejection: Rejection): void;
  /** Takes a line of an export that is no call, once every call before it is stored. */
  onKept?(record: JsonObject): Promise<void>;
}

interface IngestOptions extends IngestListeners {
  importId: string | null;
  settleSeconds: number;
  privacy: Privacy;
}

/** The one way in, for requests, uploads and the CLI. Each batch commits by itself. */
export async function ingestEntries(
  db: Database,
  projectId: string,
  entries: AsyncIterable<Entry>,
  { importId, settleSeconds, privacy, onProgress, onRejected, onKept }: IngestOptions,
): Promise<IngestCounts> {
  const digest = createDigester(importId);
  const counts = { accepted: 0, duplicates: 0, rejected: 0, ignored: 0 };
  let batch = { calls: [] as DigestedEntry[], spans: [] as Span[], bytes: 0 };
  const waiting = () => batch.calls.length + batch.spans.length;

  function reject({ index, line, reason }: Rejection): void {
    counts.rejected++;
    onRejected?.({ index, line, reason });
  }

  async function flush(): Promise<void> {
    if (batch.calls.length > 0) {
      const outcome = await ingestBatch(db, projectId, batch.calls, settleSeconds);
      counts.accepted += outcome.accepted;
      counts.duplicates += outcome.duplicates;
      outcome.rejections.forEach(reject);
    }
    if (batch.spans.length > 0) {
      const outcome = await ingestSpans(db, projectId, batch.spans, {
        importId,
        settleSeconds,
        digest,
      });
      counts.accepted += outcome.accepted;
      counts.duplicates += outcome.duplicates;
      counts.ignored += outcome.ignored;
    }
    batch = { calls: [], spans: [], bytes: 0 };
    await onProgress?.({ ...counts });
  }

  async function handOn(entry: KeptEntry): Promise<void> {
    if (!onKept)
      return reject({ ...entry, reason: "a line of an export, which only an import reads" });
    if (waiting() > 0) await flush();
    await onKept(entry.kept).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      reject({ ...entry, reason: error.message });
    });
  }

  for await (const entry of entries) {
    const { index, line } = entry;
    if ("reason" in entry) reject(entry);
    else if ("kept" in entry) await handOn(entry);
    else {
      if ("span" in entry)
        batch.spans.push({ ...entry.span, said: scrub(entry.span.said, privacy) });
      else batch.calls.push({ index, line, call: digest(scrub(entry.call, privacy)) });
      batch.bytes += entry.size;
      if (waiting() >= BATCH_RECORDS || batch.bytes >= BATCH_BYTES) await flush();
    }
  }
  await flush();
  return counts;
}
