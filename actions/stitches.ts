"use server";

import { refresh } from "next/cache";
import { mergeConversations, splitConversation, undoStitch } from "@/lib/pipeline/stitch-by-hand";
import { type ActionResult, attemptAudited, textField } from "./access/attempt";
import { requireProject } from "./access/session";

export async function splitConversationAction(
  slug: string,
  id: string,
  form: FormData,
): Promise<ActionResult> {
  const access = await requireProject(slug, "member");
  const { db, user, project } = access;
  const choice = { id, callId: textField(form, "call"), author: user.email };
  refresh();
  return attemptAudited(access, "conversations", `Split conversation ${id}`, () =>
    splitConversation(db, project.id, choice),
  );
}

export async function mergeConversationsAction(
  slug: string,
  id: string,
  form: FormData,
): Promise<ActionResult> {
  const access = await requireProject(slug, "member");
  const { db, user, project } = access;
  const otherId = textField(form, "other");
  refresh();
  return attemptAudited(access, "conversations", `Merged conversations ${id} and ${otherId}`, () =>
    mergeConversations(db, project.id, { id, otherId, author: user.email }),
  );
}

export async function undoStitchAction(
  slug: string,
  stitchId: string,
): Promise<ActionResult<string>> {
  const access = await requireProject(slug, "member");
  refresh();
  return attemptAudited(
    access,
    "conversations",
    (undone) => `Undid ${undone}`,
    () => undoStitch(access.db, access.project.id, stitchId),
  );
}
