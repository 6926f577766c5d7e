import { and, eq, gt, isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { invitations } from "@/db/schema/access";
import { INVITATION_DAYS } from "@/lib/model/account-limits";
import { UserError } from "@/lib/model/errors";
import type { Role } from "@/lib/model/roles";
import { exclusively } from "./exclusively";
import { isUuid, parseEmail, parsePassword } from "./input";
import { hashPassword } from "./passwords";
import { hashToken, newToken } from "./tokens";
import { findUser, insertUser, type User } from "./users";

const DAY_MS = 24 * 60 * 60 * 1000;

export type Invitation = Pick<
  typeof invitations.$inferSelect,
  "id" | "email" | "role" | "expiresAt"
>;

const invitationColumns = {
  id: invitations.id,
  email: invitations.email,
  role: invitations.role,
  expiresAt: invitations.expiresAt,
};

/** Returns the link's token. An earlier link for the same email stops working. */
export async function issueInvitation(
  tx: Database,
  email: string | null,
  role: Role,
): Promise<string> {
  const token = newToken();
  const expiresAt = new Date(Date.now() + INVITATION_DAYS * DAY_MS);
  const link = { tokenHash: hashToken(token), role, expiresAt };
  await tx
    .insert(invitations)
    .values({ ...link, email })
    .onConflictDoUpdate({ target: invitations.email, set: link });
  return token;
}

export function invite(db: Database, invitee: { email: string; role: Role }): Promise<string> {
  return exclusively(db, "users", async (tx) => {
    const email = parseEmail(invitee.email);
    if (await findUser(tx, email)) {
      throw new UserError("conflict", `${email} already has an account.`);
    }
    return issueInvitation(tx, email, invitee.role);
  });
}

/** Includes the expired, so that an admin can see who never joined. */
export function listInvitations(db: Database): Promise<Invitation[]> {
  return db
    .select(invitationColumns)
    .from(invitations)
    .where(isNotNull(invitations.email))
    .orderBy(invitations.email);
}

/** Null if the link is unknown, used, revoked or expired. */
export async function findInvitation(db: Database, token: string): Promise<Invitation | null> {
  const [invitation] = await db
    .select(invitationColumns)
    .from(invitations)
    .where(and(eq(invitations.tokenHash, hashToken(token)), gt(invitations.expiresAt, new Date())));
  return invitation ?? null;
}

export async function revokeInvitation(db: Database, invitationId: string): Promise<void> {
  const revoked = isUuid(invitationId)
    ? await db.delete(invitations).where(eq(invitations.id, invitationId)).returning()
    : [];
  if (revoked.length === 0) {
    throw new UserError("not_found", "That invitation has already been used or revoked.");
  }
}

async function getInvitation(db: Database, token: string): Promise<Invitation> {
  const invitation = await findInvitation(db, token);
  if (!invitation) throw new UserError("not_found", "This link has been used, or has expired.");
  return invitation;
}

/** The given email counts only on the first admin's link: any other names its invitee. */
export async function acceptInvitation(
  db: Database,
  token: string,
  account: { email: string; password: string },
): Promise<User> {
  const invitation = await getInvitation(db, token);
  const email = invitation.email ?? parseEmail(account.email);
  const passwordHash = await hashPassword(parsePassword(account.password));
  return exclusively(db, "users", async (tx) => {
    // Read again: someone may have used the link while the password was being hashed.
    const { role } = await getInvitation(tx, token);
    return insertUser(tx, { email, passwordHash, role });
  });
}
