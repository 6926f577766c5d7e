"use server";

import { redirect } from "next/navigation";
import { loadDemo } from "@/demo/load";
import { createProject } from "@/lib/access/projects";
import { projectHref } from "@/lib/filters/filters";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { requireUser } from "./access/session";

export async function createProjectAction(form: FormData): Promise<ActionResult> {
  const { db } = await requireUser("admin");
  const settings = { name: textField(form, "name"), timeZone: textField(form, "timeZone") };
  const created = await attempt(() => createProject(db, settings));
  return created.ok ? redirect(`/projects/${created.value.slug}`) : created;
}

export async function loadDemoAction(): Promise<ActionResult> {
  const { db } = await requireUser("admin");
  return attempt(async () => redirect(projectHref((await loadDemo(db)).slug)));
}
