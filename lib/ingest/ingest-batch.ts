import type { Database } from "@/db/client";
import type { Position, Rejection } from "@/lib/formats/entries";
import { groupBy } from "@/lib/model/collections";
import { storedHashes } from "./call-rows";
import { completeCall } from "./complete-call";
import type { DigestedCall } from "./digest";
import { storeNewCalls } from "./store-calls";

export interface DigestedEntry extends Position {
  call: DigestedCall;
}

export interface BatchOutcome {
  accepted: number;
  duplicates: number;
  rejections: Rejection[];
}

/** Nearly every repeat is an exact one, and its hash shows that without loading the payload. */
async function differingFromStored(
  db: Database,
  projectId: string,
  repeats: readonly DigestedEntry[],
): Promise<DigestedEntry[]> {
  if (repeats.length === 0) return [];
  const hashes = await storedHashes(
    db,
    projectId,
    repeats.map(({ call }) => call.id),
  );
  return repeats.filter(({ call }) => call.contentHash !== hashes.get(call.id));
}

export async function ingestBatch(
  db: Database,
  projectId: string,
  entries: readonly DigestedEntry[],
  settleSeconds: number,
): Promise<BatchOutcome> {
  const byId = groupBy(entries, ({ call }) => call.id);
  const firsts = [...byId.values()].map(([first]) => first.call);
  const newIds = await storeNewCalls(db, projectId, firsts, settleSeconds);
  const repeats = [...byId].flatMap(([id, sameId]) => sameId.slice(newIds.has(id) ? 1 : 0));

  const rejections: Rejection[] = [];
  for (const { index, line, call } of await differingFromStored(db, projectId, repeats)) {
    const reason = await completeCall(db, projectId, call, settleSeconds);
    if (reason) rejections.push({ index, line, reason });
  }
  return { accepted: newIds.size, duplicates: repeats.length - rejections.length, rejections };
}
