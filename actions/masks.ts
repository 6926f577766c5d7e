"use server";

import { refresh } from "next/cache";
import { changeIntake } from "@/lib/ingest/intake";
import { queueRemask } from "@/lib/ingest/remask/queue";
import type { FieldPreview } from "@/lib/model/intake";
import { checkFields } from "@/lib/privacy/fields";
import { previewFields } from "@/lib/screens/settings/mask-preview";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { attemptAudited } from "./access/audited";
import { requireProject } from "./access/session";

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
