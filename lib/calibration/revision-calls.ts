import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { calls as storedCalls } from "@/db/schema/calls";
import { revisions } from "@/db/schema/conversations";
import type { Label } from "@/db/schema/labels";
import { isAnyOf } from "@/db/sql";
import type { StoredCall } from "@/lib/calls/call-rows";
import { readCalls, type StoredReadCall } from "@/lib/calls/read-calls";
import type { Call } from "@/lib/model/call";
import { reportsFailure } from "@/lib/model/call-status";
import { isRedactionMark } from "@/lib/model/measurability";
import { isNonEmpty, type NonEmpty } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";

/** In order. */
export async function requireRevisionCalls(
  db: Database,
  projectId: string,
  revisionId: string,
): Promise<NonEmpty<StoredReadCall>> {
  const [revision] = await db
    .select({ callIds: revisions.callIds })
    .from(revisions)
    .where(and(eq(revisions.projectId, projectId), eq(revisions.id, storableText(revisionId))));
  const calls = await readCalls(db, projectId, isAnyOf(storedCalls.id, revision?.callIds ?? []));
  if (isNonEmpty(calls)) return calls;
  throw new UserError("not_found", "That conversation is no longer stored.");
}

function isRedacted(call: Call): boolean {
  return isRedactionMark(call.response) || (call.response === null && !reportsFailure(call));
}

/** What a label keeps of the revision that it is about. */
export function subjectOf(
  revisionId: string,
  calls: NonEmpty<StoredCall>,
): Pick<Label, "conversationId" | "revisionId" | "callCount" | "redacted"> {
  return {
    conversationId: calls[0].conversationId,
    revisionId,
    callCount: calls.length,
    redacted: calls.some(isRedacted),
  };
}
