import { and, eq, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads, calls } from "@/db/schema/calls";
import { compareCalls } from "@/lib/model/call";
import type { StoredCall } from "./call-rows";

/** Whole calls, in order. */
export async function selectCalls(
  db: Database,
  projectId: string,
  where: SQL,
): Promise<StoredCall[]> {
  const rows = await db
    .select()
    .from(calls)
    .innerJoin(
      callPayloads,
      and(eq(callPayloads.projectId, calls.projectId), eq(callPayloads.callId, calls.id)),
    )
    .where(and(eq(calls.projectId, projectId), where));
  return rows.map((row) => ({ ...row.calls, ...row.call_payloads })).sort(compareCalls);
}
