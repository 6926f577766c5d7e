"use server";

import { refresh } from "next/cache";
import { updateProject } from "@/lib/access/projects";
import { type ActionResult, textField } from "./access/attempt";
import { attemptAudited } from "./access/audited";
import { requireProject } from "./access/session";

export async function updateProjectAction(slug: string, form: FormData): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  const settings = { name: textField(form, "name"), timeZone: textField(form, "timeZone") };
  refresh();
  const summary = `Named the project ${settings.name}, in ${settings.timeZone}`;
  return attemptAudited(access, "settings", summary, () =>
    updateProject(access.db, access.project.id, settings),
  );
}
