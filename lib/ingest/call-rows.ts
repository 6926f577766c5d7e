import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type callPayloads, calls } from "@/db/schema/calls";
import { isAnyOf } from "@/db/sql";
import { reportsFailure } from "@/lib/model/call-status";
import { stringifyJson } from "@/lib/model/json";
import type { DigestedCall } from "./digest";

const MAX_INTEGER = 2 ** 31 - 1;

export interface StoredCall extends DigestedCall {
  conversationId: string;
}

function responseBytesOf({ response, shape }: StoredCall): number | null {
  if (shape?.bytes != null) return Math.min(Math.round(shape.bytes), MAX_INTEGER);
  if (response === null) return null;
  return Buffer.byteLength(typeof response === "string" ? response : stringifyJson(response));
}

// In both, Drizzle takes the fields that the table has and ignores the rest.
export function callRow(projectId: string, call: StoredCall): typeof calls.$inferInsert {
  return { ...call, projectId, failed: reportsFailure(call), responseBytes: responseBytesOf(call) };
}

export function payloadRow(projectId: string, call: StoredCall): typeof callPayloads.$inferInsert {
  return { ...call, projectId, callId: call.id };
}

export async function storedHashes(
  db: Database,
  projectId: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const rows = await db
    .select({ id: calls.id, contentHash: calls.contentHash })
    .from(calls)
    .where(and(eq(calls.projectId, projectId), isAnyOf(calls.id, ids)));
  return new Map(rows.map((row) => [row.id, row.contentHash]));
}
