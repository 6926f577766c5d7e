import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { problemReports } from "@/db/schema/signals";
import { REPORT_STATUSES } from "@/lib/model/signals";
import { UserError } from "@/lib/util/errors";
import { storableText } from "@/lib/util/text";

const changeSchema = z
  .object({
    status: z.enum(REPORT_STATUSES, "Choose a status."),
    note: z.string().trim().max(2_000, "Keep it to 2,000 characters.").overwrite(storableText),
  })
  .refine(
    ({ status, note }) =>
      status !== "fixed" || z.url({ protocol: /^https?$/ }).safeParse(note).success,
    "Give the link to the fix.",
  )
  .refine(({ status, note }) => status !== "wont_fix" || note !== "", "Give the reason.");

export async function triageReport(
  db: Database,
  projectId: string,
  callId: string,
  change: { status: string; note: string; changedBy: string },
): Promise<void> {
  const { data, error } = changeSchema.safeParse(change);
  if (error) throw new UserError("invalid_input", error.issues[0]?.message ?? error.message);
  const changed = await db
    .update(problemReports)
    .set({ status: data.status, note: data.note || null, changedBy: change.changedBy })
    .where(
      and(eq(problemReports.projectId, projectId), eq(problemReports.callId, storableText(callId))),
    )
    .returning({ callId: problemReports.callId });
  if (changed.length === 0) throw new UserError("not_found", "This project has no such report.");
}
