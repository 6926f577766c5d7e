import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { identities, users } from "@/db/schema/access";
import { audit } from "./audit";
import { exclusively } from "./exclusively";
import { normalizeEmail } from "./input";
import { findInvitation, findInvitationOf, join } from "./invitations";
import { generatePassword, hashPassword } from "./passwords";
import { findUser, type User, userColumns } from "./users";

/** An account at an identity provider. Unlike an address, nobody can choose their subject. */
export interface Identity {
  issuer: string;
  subject: string;
}

export async function connectIdentity(db: Database, user: User, identity: Identity): Promise<void> {
  await db
    .insert(identities)
    .values({ ...identity, userId: user.id })
    .onConflictDoUpdate({
      target: [identities.issuer, identities.subject],
      set: { userId: user.id },
    });
  const summary = `${user.email} connected an account at ${identity.issuer}`;
  await audit(db, { projectId: null, actor: user.email }, "people", summary);
}

export async function listConnectedIssuers(db: Database, userId: string): Promise<string[]> {
  const connected = await db.select().from(identities).where(eq(identities.userId, userId));
  return connected.map(({ issuer }) => issuer);
}

async function connectedUser(db: Database, { issuer, subject }: Identity): Promise<User | null> {
  const [user] = await db
    .select(userColumns)
    .from(identities)
    .innerJoin(users, eq(users.id, identities.userId))
    .where(and(eq(identities.issuer, issuer), eq(identities.subject, subject)));
  return user ?? null;
}

async function existingAccount(db: Database, identity: Identity, verifiedEmail: string | null) {
  const connected = await connectedUser(db, identity);
  return connected ?? (verifiedEmail ? findUser(db, normalizeEmail(verifiedEmail)) : null);
}

/**
 * The link proves who was invited, so the provider need not vouch for any address. Someone who has an
 * account already does not join, or opening another's link would cost them their own way in.
 */
export async function joinWithIdentity(
  db: Database,
  token: string,
  identity: Identity,
  verifiedEmail: string | null,
): Promise<User | null> {
  const passwordHash = await hashPassword(generatePassword());
  return exclusively(db, "users", async (tx) => {
    const invitation = await findInvitation(tx, token);
    if (!invitation?.email || (await existingAccount(tx, identity, verifiedEmail))) return null;
    const user = await join(tx, invitation, { email: invitation.email, passwordHash });
    await connectIdentity(tx, user, identity);
    return user;
  });
}

/** The account of a connected identity, or else of a verified address. An open invitation becomes one. */
export async function accountFor(
  db: Database,
  identity: Identity,
  verifiedEmail: string | null,
): Promise<User | null> {
  const known = await existingAccount(db, identity, verifiedEmail);
  if (known || !verifiedEmail) return known;

  const email = normalizeEmail(verifiedEmail);
  const passwordHash = await hashPassword(generatePassword());
  return exclusively(db, "users", async (tx) => {
    const invitation = await findInvitationOf(tx, email);
    return invitation && join(tx, invitation, { email, passwordHash });
  });
}
