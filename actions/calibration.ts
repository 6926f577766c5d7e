"use server";

import { refresh } from "next/cache";
import { teachFromLabel } from "@/lib/calibration/examples";
import { type ActionResult, attempt } from "./access/attempt";
import { requireProject } from "./access/session";

export async function makeExampleAction(slug: string, labelId: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => teachFromLabel(db, project.id, labelId));
}
