"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { fileTicket } from "@/lib/integrations/file-ticket";
import { syncTicket } from "@/lib/integrations/sync-tickets";
import { validate } from "@/lib/readers/validate";
import { getConfig } from "@/lib/runtime/config";
import { type ActionResult, attempt } from "./access/attempt";
import { requireProject } from "./access/session";

export async function fileTicketAction(
  slug: string,
  patternId: string,
): Promise<ActionResult<string>> {
  const { db, user, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => fileTicket(db, project, getConfig(), patternId, user.email));
}

export async function syncTicketAction(slug: string, ticketId: string): Promise<ActionResult> {
  const { db, project } = await requireProject(slug, "member");
  refresh();
  return attempt(() => syncTicket(db, project, getConfig(), validate(z.guid(), ticketId)));
}
