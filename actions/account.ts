"use server";

import { refresh } from "next/cache";
import { changePassword, confirmPassword } from "@/lib/access/credentials";
import { acceptInvitation } from "@/lib/access/invitations";
import { getDatabase } from "@/lib/runtime/database";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { rememberThisBrowser } from "./access/cookies";
import { carryProof } from "./access/provider-sign-in";
import { currentSessionToken, requireUser } from "./access/session";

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

/** Open to strangers: the token is what gives access. */
export async function acceptInvitationAction(token: string, form: FormData): Promise<ActionResult> {
  const account = { email: textField(form, "email"), password: textField(form, "password") };
  return attempt(async () => {
    await acceptInvitation(getDatabase(), token, account);
  });
}

/** The token is checked when the browser comes back from the provider. */
export async function carryInvitationAction(token: string): Promise<void> {
  await carryProof({ invitation: token });
}
