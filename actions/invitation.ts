"use server";

import { acceptInvitation } from "@/lib/access/invitations";
import { getDatabase } from "@/lib/runtime/database";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { carryProof } from "./access/provider-sign-in";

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
