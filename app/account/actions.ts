"use server";

import { type ActionResult, attempt, textField } from "@/app/_access/actions";
import { currentSessionToken } from "@/app/_access/current-user";
import { requireUser } from "@/app/_access/session";
import { changePassword } from "@/lib/access/credentials";

export async function changePasswordAction(form: FormData): Promise<ActionResult> {
  const { db, user } = await requireUser();
  const change = {
    current: textField(form, "current"),
    next: textField(form, "password"),
    keptSession: await currentSessionToken(),
  };
  return attempt(() => changePassword(db, user, change));
}
