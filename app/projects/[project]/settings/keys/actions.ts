"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt, textField } from "@/app/_access/actions";
import { requireProject } from "@/app/_access/session";
import { createKey, revokeKey } from "@/lib/access/keys";

/** Returns the key's secret. */
export async function createKeyAction(slug: string, form: FormData): Promise<ActionResult<string>> {
  const { db, project } = await requireProject(slug, "admin");
  const wanted = { name: textField(form, "name"), scopes: form.getAll("scope").map(String) };
  refresh();
  return attempt(async () => (await createKey(db, project.id, wanted)).secret);
}

export async function revokeKeyAction(slug: string, prefix: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "admin");
  refresh();
  return attempt(() => revokeKey(db, project.id, prefix));
}
