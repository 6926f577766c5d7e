import type { Database } from "@/db/client";
import { ingestBody } from "@/lib/ingest/ingest-body";
import { catchUp } from "@/lib/pipeline/catch-up";
import { type Json, stringifyJson } from "@/lib/util/json";

/** Sends records in the wire format. Their conversations are pending, and due at once. */
export function ingest(db: Database, projectId: string, records: readonly object[]) {
  return ingestBody(db, projectId, Buffer.from(stringifyJson(records as Json)), 0);
}

export function grade(db: Database, projectId: string) {
  return catchUp(db, projectId);
}

export async function ingestAndGrade(db: Database, projectId: string, records: readonly object[]) {
  const reply = await ingest(db, projectId, records);
  await grade(db, projectId);
  return reply;
}
