import type { z } from "zod";
import type { Database } from "@/db/client";
import type { ingestReplySchema } from "@/lib/formats/native/schema";
import { readCalls } from "@/lib/formats/read-calls";
import { UserError } from "@/lib/model/errors";
import { ingestEntries } from "./ingest-entries";

export type IngestReply = z.infer<typeof ingestReplySchema>;

/** A body of junk could otherwise ask for a reply many times its own size. */
const MAX_REJECTIONS = 10_000;

export async function ingestBody(
  db: Database,
  projectId: string,
  body: Uint8Array,
  settleSeconds: number,
): Promise<IngestReply> {
  const rejected: IngestReply["rejected"] = [];
  let readable = 0;

  async function* countedEntries() {
    for await (const entry of readCalls([body])) {
      if ("call" in entry) readable++;
      yield entry;
    }
  }

  const { accepted, duplicates } = await ingestEntries(db, projectId, countedEntries(), {
    importId: null,
    settleSeconds,
    onRejected({ index, reason }) {
      if (rejected.push({ index, reason }) <= MAX_REJECTIONS) return;
      const message = `Stopped after ${MAX_REJECTIONS} bad records. The first: ${rejected[0]?.reason}.`;
      throw new UserError("invalid_input", message);
    },
  });
  if (readable === 0) {
    const cause = rejected[0]?.reason ?? "the body holds none";
    throw new UserError("invalid_input", `No call could be read: ${cause}.`);
  }
  return { accepted, duplicates, rejected: rejected.sort((a, b) => a.index - b.index) };
}
