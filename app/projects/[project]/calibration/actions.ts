"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt } from "@/app/_access/actions";
import { requireProject } from "@/app/_access/session";
import { teachFromLabel } from "@/lib/calibration/examples";

export async function makeExampleAction(slug: string, labelId: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => teachFromLabel(db, project.id, labelId));
}
