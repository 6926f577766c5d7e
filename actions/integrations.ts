"use server";

import { refresh } from "next/cache";
import { removeRoute, saveRoute } from "@/lib/integrations/routes";
import { scheduleDaily } from "@/lib/integrations/schedule";
import { sendToSlack } from "@/lib/integrations/slack";
import { getConfig } from "@/lib/runtime/config";
import {
  type ActionResult,
  attempt,
  attemptAudited,
  numberField,
  textField,
} from "./access/attempt";
import { requireProject } from "./access/session";

export async function saveRouteAction(
  slug: string,
  owner: string,
  form: FormData,
): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  const route = {
    owner,
    tracker: textField(form, "tracker"),
    target: textField(form, "target"),
    dailyFromScore: numberField(form, "dailyFromScore"),
  };
  refresh();
  return attemptAudited(access, "settings", `Sent the tickets of ${owner} to ${route.target}`, () =>
    saveRoute(access.db, access.project.id, getConfig(), route),
  );
}

export async function removeRouteAction(slug: string, owner: string): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  refresh();
  return attemptAudited(access, "settings", `Removed the tracker of ${owner}`, () =>
    removeRoute(access.db, access.project.id, owner),
  );
}

export async function scheduleAction(slug: string, form: FormData): Promise<ActionResult> {
  const access = await requireProject(slug, "admin");
  const hour = numberField(form, "hour") ?? Number.NaN;
  refresh();
  return attemptAudited(
    access,
    "settings",
    `Set the daily run to hour ${hour}, ${form.has("slack") ? "with" : "without"} Slack`,
    () => scheduleDaily(access.db, access.project.id, { hour, slackSummary: form.has("slack") }),
  );
}

export async function testSlackAction(slug: string): Promise<ActionResult> {
  const { project } = await requireProject(slug, "admin");
  const message = {
    heading: `Valueloop: ${project.name}`,
    sections: ["The daily summary will arrive here."],
  };
  return attempt(() => sendToSlack(getConfig(), message));
}
