"use server";

import { refresh } from "next/cache";
import { setReplyMeaning } from "@/lib/pipeline/reply-meanings";
import type { ToolKey } from "@/lib/signals/catalogue-history";
import { SHOWN_SIGN_OFFS, saveFieldReview } from "@/lib/signals/fields/reviews";
import { triageReport } from "@/lib/signals/reports/triage";
import { type ActionResult, attempt, attemptAudited, textField } from "./access/attempt";
import { requireProject } from "./access/session";

export async function reviewFieldAction(
  slug: string,
  field: ToolKey & { field: string },
  form: FormData,
): Promise<ActionResult> {
  const { db, user, project } = await requireProject(slug, "member");
  const review = {
    ...field,
    highStakes: form.has("highStakes"),
    explanation: textField(form, "explanation"),
    signedBy: form.has("signed") ? user.email : null,
  };
  const shown = SHOWN_SIGN_OFFS.find((each) => each === textField(form, "shown"));
  refresh();
  return attempt(() => saveFieldReview(db, project.id, review, shown));
}

export async function triageReportAction(
  slug: string,
  callId: string,
  form: FormData,
): Promise<ActionResult> {
  const { db, user, project } = await requireProject(slug, "member");
  const change = {
    status: textField(form, "status"),
    note: textField(form, "note"),
    changedBy: user.email,
  };
  refresh();
  return attempt(() => triageReport(db, project.id, callId, change));
}

export async function sayMeaningAction(
  slug: string,
  replyKey: string,
  meaning: string | null,
): Promise<ActionResult<string>> {
  const access = await requireProject(slug, "member");
  const { db, user, project } = access;
  const describe = (tool: string) =>
    meaning === null
      ? `Took back the meaning of a stock reply of ${tool}`
      : `Said that a stock reply of ${tool} means ${meaning}`;
  refresh();
  return attemptAudited(access, "settings", describe, () =>
    setReplyMeaning(db, project.id, { replyKey, meaning, saidBy: user.email }),
  );
}
