"use server";

import { refresh } from "next/cache";
import { audit } from "@/lib/access/audit";
import { describeGrant, parseProjectIds } from "@/lib/access/grants";
import { parseRole } from "@/lib/access/input";
import { invite, listInvitations, revokeInvitation } from "@/lib/access/invitations";
import {
  andInvitations,
  changeProjects,
  changeRole,
  getUser,
  removeUser,
} from "@/lib/access/users";
import { type ActionResult, attempt, textField } from "./access/attempt";
import { requireUser, type UserAccess } from "./access/session";

/** These changes are the whole installation's, and so show in every project's log. */
function record({ db, user }: UserAccess, summary: string): Promise<void> {
  return audit(db, { projectId: null, actor: user.email }, "people", summary);
}

async function chosenProjects({ db }: UserAccess, form: FormData): Promise<string[] | null> {
  return form.has("everyProject") ? null : parseProjectIds(db, form.getAll("project").map(String));
}

/** Returns the token of the invitation's link. */
export async function inviteAction(form: FormData): Promise<ActionResult<string>> {
  const access = await requireUser("admin");
  refresh();
  return attempt(async () => {
    const [email, role] = [textField(form, "email"), parseRole(textField(form, "role"))];
    const projectIds = role === "admin" ? null : await chosenProjects(access, form);
    const token = await invite(access.db, access.user.id, { email, role, projectIds });
    await record(
      access,
      `Invited ${email} as ${await describeGrant(access.db, { role, projectIds })}`,
    );
    return token;
  });
}

export async function revokeInvitationAction(invitationId: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  const invitation = (await listInvitations(access.db)).find(({ id }) => id === invitationId);
  refresh();
  return attempt(async () => {
    await revokeInvitation(access.db, invitationId);
    await record(access, `Revoked the invitation of ${invitation?.email}`);
  });
}

export async function changeRoleAction(userId: string, role: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  refresh();
  return attempt(async () => {
    const { email } = await getUser(access.db, userId);
    const invitees = await changeRole(access.db, userId, parseRole(role));
    await record(access, `Set the role of ${email} to ${role}${andInvitations(invitees)}`);
  });
}

export async function changeProjectsAction(userId: string, form: FormData): Promise<ActionResult> {
  const access = await requireUser("admin");
  refresh();
  return attempt(async () => {
    await changeProjects(access.db, userId, await chosenProjects(access, form));
    const user = await getUser(access.db, userId);
    await record(access, `Made ${user.email} a ${await describeGrant(access.db, user)}`);
  });
}

export async function removeUserAction(userId: string): Promise<ActionResult> {
  const access = await requireUser("admin");
  refresh();
  return attempt(async () => {
    const { email } = await getUser(access.db, userId);
    const invitees = await removeUser(access.db, userId);
    await record(access, `Removed ${email}${andInvitations(invitees)}`);
  });
}
