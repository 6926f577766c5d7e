"use server";

import { refresh } from "next/cache";
import { teachFromLabel } from "@/lib/calibration/examples";
import { labelRevision, removePickedLabel } from "@/lib/calibration/picked-labels";
import { startRound } from "@/lib/calibration/rounds";
import { answerSchema } from "@/lib/calibration/save-label";
import { parseFiltersStrictly } from "@/lib/filters/filters";
import { validate } from "@/lib/readers/validate";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { requireProject } from "./access/session";

export async function startRoundAction(slug: string, form: FormData): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(async () => {
    const days = { from: textField(form, "from"), to: textField(form, "to") };
    await startRound(db, project, parseFiltersStrictly(days));
  });
}

export async function labelAction(
  slug: string,
  revisionId: string,
  form: FormData,
): Promise<ActionResult> {
  const { db, user, project } = await requireProject(slug, "member");
  const result = textField(form, "result");
  const given = {
    result: result === "cant_tell" ? null : result,
    note: textField(form, "note"),
    flags: form.getAll("flag"),
  };
  refresh();
  return attempt(() =>
    labelRevision(db, project.id, user.email, revisionId, validate(answerSchema, given)),
  );
}

export async function removeLabelAction(slug: string, revisionId: string): Promise<ActionResult> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => removePickedLabel(db, project.id, user.email, revisionId));
}

export async function makeExampleAction(slug: string, labelId: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => teachFromLabel(db, project.id, labelId));
}
