import type { SQL } from "drizzle-orm";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { labels } from "@/db/schema/labels";
import { takeProposed } from "@/db/sql";
import { FLAGS, MAX_NOTE_LENGTH } from "@/lib/model/label";
import { RESULTS } from "@/lib/model/results";
import { applyLabels } from "@/lib/pipeline/standing";
import { distinct } from "@/lib/util/collections";
import { storableText } from "@/lib/util/text";

export const noteSchema = z
  .string()
  .trim()
  // A form sends CRLF, and a spreadsheet whichever it likes.
  .overwrite((note) => note.replace(/\r\n?/g, "\n"))
  .max(MAX_NOTE_LENGTH, `can hold at most ${MAX_NOTE_LENGTH} characters`)
  .transform(storableText);

export const answerSchema = z.object({
  result: z.enum(RESULTS).nullable(),
  note: noteSchema,
  flags: z.array(z.enum(FLAGS)).transform(distinct),
});

export type NewLabel = typeof labels.$inferInsert;

/** Replaces what the same author said of the same revision in the same round. */
export function saveLabel(db: Database, label: NewLabel): Promise<void> {
  return db.transaction(async (tx) => {
    await tx
      .insert(labels)
      .values(label)
      .onConflictDoUpdate({
        target: [labels.projectId, labels.revisionId, labels.roundId, labels.source, labels.author],
        set: takeProposed(labels, [
          "verdict",
          "result",
          "note",
          "flags",
          "revised",
          "firstVerdict",
          // A round goes by who was first, and a verdict by who was last.
          ...(label.roundId ? [] : ["createdAt" as const]),
        ]),
      });
    await applyLabels(tx, label.projectId, label.revisionId);
  });
}

export function deleteLabels(
  db: Database,
  projectId: string,
  revisionId: string,
  where: SQL | undefined,
): Promise<void> {
  return db.transaction(async (tx) => {
    await tx
      .delete(labels)
      .where(and(eq(labels.projectId, projectId), eq(labels.revisionId, revisionId), where));
    await applyLabels(tx, projectId, revisionId);
  });
}
