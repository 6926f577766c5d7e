"use server";

import { refresh } from "next/cache";
import { audit } from "@/lib/access/audit";
import { undoImport } from "@/lib/erasure/undo-import";
import { saveChoices } from "@/lib/ingest/read-settings";
import type { ReadChoice } from "@/lib/model/intake";
import { plural } from "@/lib/util/text";
import { type ActionResult, attempt, attemptAudited } from "./access/attempt";
import { requireProject } from "./access/session";

export async function removeChoiceAction(slug: string, choice: ReadChoice): Promise<ActionResult> {
  const access = await requireProject(slug, "member");
  refresh();
  return attemptAudited(access, "settings", "Changed the mapping of fields", async () => {
    await saveChoices(access.db, access.project.id, [{ ...choice, value: null }]);
  });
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
