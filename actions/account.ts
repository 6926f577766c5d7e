"use server";

import { refresh } from "next/cache";
import { changePassword, confirmPassword } from "@/lib/access/credentials";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { rememberThisBrowser } from "./access/cookies";
import { currentSessionToken } from "./access/current-user";
import { carryProof } from "./access/provider-sign-in";
import { requireUser } from "./access/session";

export async function changePasswordAction(form: FormData): Promise<ActionResult> {
  const { db, user } = await requireUser();
  const change = {
    current: textField(form, "current"),
    next: textField(form, "password"),
    keptSession: await currentSessionToken(),
  };
  return attempt(async () => {
    await changePassword(db, user, change);
    await rememberThisBrowser(user.id);
    refresh();
  });
}

/** The next account that this browser signs in with at a provider is connected to this one. */
export async function beginConnectingAction(form: FormData): Promise<ActionResult> {
  const { db, user } = await requireUser();
  return attempt(async () => {
    await confirmPassword(db, user, textField(form, "current"));
    await carryProof({ session: (await currentSessionToken()) ?? "" });
  });
}
