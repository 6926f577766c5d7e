import type { z } from "zod";
import type { Database } from "@/db/client";
import { describeDoubts } from "@/lib/model/doubts";
import type { ingestReplySchema } from "@/lib/readers/native/schema";
import { readEntries } from "@/lib/readers/read-calls";
import { jsonRows } from "@/lib/readers/rows";
import { UserError } from "@/lib/util/errors";
import { ingestEntries } from "./ingest-entries";
import { loadIntake } from "./intake";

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
  // The zone that was chosen for files says nothing of a server's clock.
  const intake = { ...(await loadIntake(db, projectId)), fileTimeZone: null };

  async function* countedEntries() {
    for await (const entry of readEntries(jsonRows([body]), intake)) {
      if ("size" in entry) readable++;
      yield entry;
    }
  }

  const { accepted, duplicates, doubts } = await ingestEntries(db, projectId, countedEntries(), {
    importId: null,
    intake,
    earlierMappings: [intake.mapping],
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
  rejected.sort((a, b) => a.index - b.index);
  const warnings = describeDoubts(doubts, "request");
  return { accepted, duplicates, rejected, ...(warnings.length > 0 && { warnings }) };
}
