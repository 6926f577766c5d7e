"use server";

import { refresh } from "next/cache";
import { eraseSubject } from "@/lib/erasure/erase-subject";
import type { Receipt } from "@/lib/erasure/receipt";
import { changeIntake } from "@/lib/ingest/intake";
import { queueRemask } from "@/lib/ingest/remask/queue";
import type { FieldPreview } from "@/lib/model/intake";
import { checkFields } from "@/lib/privacy/fields";
import { previewFields } from "@/lib/screens/settings/mask-preview";
import {
  type ActionResult,
  attempt,
  attemptAudited,
  numberField,
  textField,
} from "./access/attempt";
import { requireProject } from "./access/session";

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

export async function eraseAction(slug: string, form: FormData): Promise<ActionResult<Receipt>> {
  const { db, user, project } = await requireProject(slug, "admin");
  const subject = {
    customer: textField(form, "customer").trim(),
    user: textField(form, "user").trim(),
  };
  refresh();
  const result = await attempt(() => eraseSubject(db, project.id, subject, user.email));
  if (!result.ok) return result;
  const { calls, tickets, mentions } = result.value;
  return calls + tickets.length + mentions.length > 0
    ? result
    : { ok: false, error: "No call has that name. Check its spelling and case." };
}

const fieldsIn = (form: FormData) => checkFields(textField(form, "fields").split(/[\n,]/));

export async function previewFieldsAction(
  slug: string,
  form: FormData,
): Promise<ActionResult<FieldPreview>> {
  const { db, project } = await requireProject(slug, "admin");
  return attempt(async () => previewFields(db, project.id, fieldsIn(form)));
}

export async function saveFieldsAction(slug: string, form: FormData): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  refresh();
  const summary = () => `Set the fields that are never stored to ${JSON.stringify(fieldsIn(form))}`;
  return attemptAudited(access, "settings", summary, () =>
    changeIntake(access.db, access.project.id, { neverStored: fieldsIn(form) }),
  );
}

export async function remaskAction(slug: string): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  refresh();
  return attemptAudited(access, "settings", "Began to mask the stored calls", () =>
    queueRemask(access.db, access.project.id, { rewrites: true }),
  );
}
