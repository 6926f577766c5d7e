"use server";

import { refresh } from "next/cache";
import { type ActionResult, textField } from "@/app/_access/actions";
import { attemptAudited } from "@/app/_access/audited";
import { requireUser, type UserAccess } from "@/app/_access/session";
import { parseRole } from "@/lib/access/input";
import { invite, listInvitations, revokeInvitation } from "@/lib/access/invitations";
import { changeRole, listUsers, removeUser } from "@/lib/access/users";

/** Returns the token of the invitation's link. */
export async function inviteAction(form: FormData): Promise<ActionResult<string>> {
  const access = await requireUser("admin");
  const [email, role] = [textField(form, "email"), textField(form, "role")];
  refresh();
  return attemptAudited(access, "people", `Invited ${email} as ${role}`, () =>
    invite(access.db, { email, role: parseRole(role) }),
  );
}

export async function revokeInvitationAction(invitationId: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  const invitation = (await listInvitations(access.db)).find(({ id }) => id === invitationId);
  refresh();
  return attemptAudited(access, "people", `Revoked the invitation of ${invitation?.email}`, () =>
    revokeInvitation(access.db, invitationId),
  );
}

async function emailOf({ db }: UserAccess, userId: string): Promise<string | undefined> {
  return (await listUsers(db)).find(({ id }) => id === userId)?.email;
}

export async function changeRoleAction(userId: string, role: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  const summary = `Set the role of ${await emailOf(access, userId)} to ${role}`;
  refresh();
  return attemptAudited(access, "people", summary, () =>
    changeRole(access.db, userId, parseRole(role)),
  );
}

export async function removeUserAction(userId: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  const summary = `Removed ${await emailOf(access, userId)}`;
  refresh();
  return attemptAudited(access, "people", summary, () => removeUser(access.db, userId));
}
