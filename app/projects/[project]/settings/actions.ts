"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt, textField } from "@/app/_access/actions";
import { requireProject } from "@/app/_access/session";
import { updateProject } from "@/lib/access/projects";

export async function updateProjectAction(slug: string, form: FormData): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "admin");
  const settings = { name: textField(form, "name"), timeZone: textField(form, "timeZone") };
  refresh();
  return attempt(() => updateProject(db, project.id, settings));
}
