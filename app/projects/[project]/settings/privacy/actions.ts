"use server";

import { refresh } from "next/cache";
import { type ActionResult, numberField, textField } from "@/app/_access/actions";
import { attemptAudited } from "@/app/_access/audited";
import { requireProject } from "@/app/_access/session";
import { describeErasure, eraseSubject } from "@/lib/ingest/erase";
import { changeIntake } from "@/lib/ingest/intake";

export async function savePrivacyAction(slug: string, form: FormData): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  const settings = {
    maskPersonal: form.has("maskPersonal"),
    dropAsk: form.has("dropAsk"),
    shapeOnly: form.has("shapeOnly"),
    retentionDays: numberField(form, "retentionDays"),
  };
  refresh();
  const summary = `Set privacy to ${JSON.stringify(settings)}`;
  return attemptAudited(access, "settings", summary, () =>
    changeIntake(access.db, access.project.id, settings),
  );
}

export async function eraseAction(slug: string, form: FormData): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  const subject = {
    customer: textField(form, "customer").trim(),
    user: textField(form, "user").trim(),
  };
  refresh();
  const result = await attemptAudited(
    access,
    "erasure",
    (count: number) => describeErasure(subject, count),
    () => eraseSubject(access.db, access.project.id, subject),
  );
  if (!result.ok) return result;
  return result.value > 0
    ? { ok: true, value: undefined }
    : { ok: false, error: "No call has that name. Check its spelling and case." };
}
