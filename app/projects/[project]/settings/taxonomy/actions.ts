"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt } from "@/app/_access/actions";
import { requireProject } from "@/app/_access/session";
import { previewEdit } from "@/lib/grading/classify/editing/preview-edit";
import { saveEdit } from "@/lib/grading/classify/editing/save-edit";
import type { EditPreview } from "@/lib/model/taxonomy";

export async function previewEditAction(
  slug: string,
  edit: unknown,
): Promise<ActionResult<EditPreview>> {
  const { db, project } = await requireProject(slug, "member");
  return attempt(() => previewEdit(db, project.id, edit));
}

export async function saveEditAction(slug: string, edit: unknown): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => saveEdit(db, project.id, edit));
}
