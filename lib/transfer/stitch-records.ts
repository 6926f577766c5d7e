import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { calls } from "@/db/schema/calls";
import { STITCH_KINDS, stitches } from "@/db/schema/stitches";
import { isAnyOf } from "@/db/sql";
import { reopenSittings } from "@/lib/conversations/due-threads";
import { callIdsOf } from "@/lib/conversations/stitches";
import { validate } from "@/lib/readers/validate";
import { distinct } from "@/lib/util/collections";
import { UserError } from "@/lib/util/errors";
import type { JsonObject } from "@/lib/util/json";
import { storableText } from "@/lib/util/text";

const text = z.string().overwrite(storableText);
const stitchSchema = z.object({
  stitch_id: z.guid(),
  kind: z.enum(STITCH_KINDS),
  first_call_ids: z.array(text).min(1),
  second_call_ids: z.array(text).min(1),
  author: text,
  // A later choice could never overrule one from the future.
  created_at: z.iso
    .datetime()
    .refine((time) => new Date(time) <= new Date(), "must not be in the future"),
});

export async function exportStitches(db: Database, projectId: string) {
  const rows = await db
    .select()
    .from(stitches)
    .where(eq(stitches.projectId, projectId))
    .orderBy(stitches.createdAt, stitches.id);
  return rows.map(
    (row): z.infer<typeof stitchSchema> => ({
      stitch_id: row.id,
      kind: row.kind,
      first_call_ids: row.firstCallIds,
      second_call_ids: row.secondCallIds,
      author: row.author,
      created_at: row.createdAt.toISOString(),
    }),
  );
}

/** One that the project has already is left as it is. */
export async function importStitch(
  db: Database,
  projectId: string,
  record: JsonObject,
): Promise<void> {
  const { stitch_id, kind, author, created_at, ...ids } = validate(stitchSchema, record);
  const parts = { firstCallIds: ids.first_call_ids, secondCallIds: ids.second_call_ids };
  const callIds = callIdsOf(parts);
  await db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const members = await tx
      .select({ conversationId: calls.conversationId })
      .from(calls)
      .where(and(eq(calls.projectId, projectId), isAnyOf(calls.id, callIds)));
    if (members.length < callIds.length) {
      throw new UserError("not_found", "names a call twice, or one that is not in the project");
    }
    const added = await tx
      .insert(stitches)
      .values({ projectId, id: stitch_id, kind, author, createdAt: new Date(created_at), ...parts })
      .onConflictDoNothing()
      .returning({ id: stitches.id });
    if (added.length === 0) return;
    await reopenSittings(tx, projectId, distinct(members.map((call) => call.conversationId)));
  });
}
