"use server";

import { refresh } from "next/cache";
import type { EditPreview } from "@/lib/model/taxonomy";
import { describeEdit } from "@/lib/taxonomy/describe-edit";
import { parseEdit } from "@/lib/taxonomy/editing/parse-edit";
import { previewEdit } from "@/lib/taxonomy/editing/preview-edit";
import { saveEdit } from "@/lib/taxonomy/editing/save-edit";
import { loadTaxonomy } from "@/lib/taxonomy/taxonomy-store";
import { type ActionResult, attempt, attemptAudited } from "./access/attempt";
import { requireProject } from "./access/session";

export async function previewEditAction(
  slug: string,
  edit: unknown,
): Promise<ActionResult<EditPreview>> {
  const { db, project } = await requireProject(slug, "member");
  return attempt(() => previewEdit(db, project.id, edit));
}

export async function saveEditAction(slug: string, edit: unknown): Promise<ActionResult> {
  const access = await requireProject(slug, "member");
  const { db, project } = access;
  const before = await loadTaxonomy(db, project.id);
  const summary = () => describeEdit(before, parseEdit(edit));
  refresh();
  return attemptAudited(access, "taxonomy", summary, () => saveEdit(db, project.id, edit));
}
