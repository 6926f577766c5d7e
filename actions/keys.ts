"use server";

import { refresh } from "next/cache";
import { createKey, describeNewKey, revokeKey } from "@/lib/access/keys";
import { type ActionResult, attemptAudited, textField } from "./access/attempt";
import { requireProject } from "./access/session";

/** Returns the key's secret. */
export async function createKeyAction(slug: string, form: FormData): Promise<ActionResult<string>> {
  const access = await requireProject(slug, "admin");
  const wanted = { name: textField(form, "name"), scopes: form.getAll("scope").map(String) };
  refresh();
  const summary = (secret: string) => describeNewKey(secret, wanted.scopes);
  return attemptAudited(
    access,
    "keys",
    summary,
    async () => (await createKey(access.db, access.project.id, wanted)).secret,
  );
}

export async function revokeKeyAction(slug: string, prefix: string): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  refresh();
  return attemptAudited(access, "keys", `Revoked the key ${prefix}`, () =>
    revokeKey(access.db, access.project.id, prefix),
  );
}
