"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt, numberField, textField } from "@/app/_access/actions";
import { requireProject } from "@/app/_access/session";
import { removeRoute, saveRoute } from "@/lib/integrations/routes";
import { scheduleDaily } from "@/lib/integrations/schedule";
import { sendToSlack } from "@/lib/integrations/slack";
import { getConfig } from "@/lib/runtime/config";

export async function saveRouteAction(
  slug: string,
  owner: string,
  form: FormData,
): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "admin");
  const route = {
    owner,
    tracker: textField(form, "tracker"),
    target: textField(form, "target"),
    dailyFromScore: numberField(form, "dailyFromScore"),
  };
  refresh();
  return attempt(() => saveRoute(db, project.id, getConfig(), route));
}

export async function removeRouteAction(slug: string, owner: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "admin");
  refresh();
  return attempt(() => removeRoute(db, project.id, owner));
}

export async function scheduleAction(slug: string, form: FormData): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "admin");
  const hour = numberField(form, "hour") ?? Number.NaN;
  refresh();
  return attempt(() => scheduleDaily(db, project.id, { hour, slackSummary: form.has("slack") }));
}

export async function testSlackAction(slug: string): Promise<ActionResult> {
  const { project } = await requireProject(slug, "admin");
  const message = {
    heading: `Valueloop: ${project.name}`,
    sections: ["The daily summary will arrive here."],
  };
  return attempt(() => sendToSlack(getConfig(), message));
}
