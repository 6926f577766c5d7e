import { and, eq, gt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { invitations } from "@/db/schema/access";
import { exclusively } from "./exclusively";
import { normalizeEmail } from "./input";
import { generatePassword, hashPassword } from "./passwords";
import { findUser, insertUser, type User } from "./users";

/** The account of an address that a provider has vouched for. An open invitation becomes one. */
export async function accountFor(db: Database, verifiedEmail: string): Promise<User | null> {
  const email = normalizeEmail(verifiedEmail);
  const known = await findUser(db, email);
  if (known) return known;

  const passwordHash = await hashPassword(generatePassword());
  return exclusively(db, "users", async (tx) => {
    const [invitation] = await tx
      .select({ role: invitations.role })
      .from(invitations)
      .where(and(eq(invitations.email, email), gt(invitations.expiresAt, new Date())));
    return invitation ? insertUser(tx, { email, passwordHash, role: invitation.role }) : null;
  });
}
