"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt } from "@/app/_access/actions";
import { attemptAudited } from "@/app/_access/audited";
import { requireProject } from "@/app/_access/session";
import { audit } from "@/lib/access/audit";
import { validate } from "@/lib/formats/validate";
import { undoImport } from "@/lib/ingest/erase";
import { changeIntake, readSettingsSchema } from "@/lib/ingest/intake";
import type { ReadSettings } from "@/lib/model/intake";
import { plural } from "@/lib/model/text";

export async function saveReadSettingsAction(
  slug: string,
  settings: ReadSettings,
): Promise<ActionResult> {
  const access = await requireProject(slug, "member");
  return attemptAudited(access, "settings", "Changed the mapping of fields", () =>
    changeIntake(access.db, access.project.id, validate(readSettingsSchema, settings)),
  );
}

export async function undoImportAction(slug: string, importId: string): Promise<ActionResult> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(async () => {
    const removed = await undoImport(db, project.id, importId);
    await audit(
      db,
      { projectId: project.id, actor: user.email },
      "erasure",
      `Undid an import of ${plural(removed, "call")}`,
    );
  });
}
