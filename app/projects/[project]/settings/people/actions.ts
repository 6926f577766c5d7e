"use server";

import { refresh } from "next/cache";
import { type ActionResult, attempt, textField } from "@/app/_access/actions";
import { requireUser } from "@/app/_access/session";
import { parseRole } from "@/lib/access/input";
import { invite, revokeInvitation } from "@/lib/access/invitations";
import { changeRole, removeUser } from "@/lib/access/users";

/** Returns the token of the invitation's link. */
export async function inviteAction(form: FormData): Promise<ActionResult<string>> {
  const { db } = await requireUser("admin");
  refresh();
  return attempt(() =>
    invite(db, { email: textField(form, "email"), role: parseRole(textField(form, "role")) }),
  );
}

export async function revokeInvitationAction(invitationId: string): Promise<ActionResult> {
  const { db } = await requireUser("admin");
  refresh();
  return attempt(() => revokeInvitation(db, invitationId));
}

export async function changeRoleAction(userId: string, role: string): Promise<ActionResult> {
  const { db } = await requireUser("admin");
  refresh();
  return attempt(() => changeRole(db, userId, parseRole(role)));
}

export async function removeUserAction(userId: string): Promise<ActionResult> {
  const { db } = await requireUser("admin");
  refresh();
  return attempt(() => removeUser(db, userId));
}
