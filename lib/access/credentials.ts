import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { users } from "@/db/schema/access";
import { UserError } from "@/lib/model/errors";
import { countAttempt, forgetAttempts } from "./attempts";
import { normalizeEmail, parsePassword } from "./input";
import { hashPassword, verifyPassword } from "./passwords";
import { endSessionsOf, startSession } from "./sessions";
import type { User } from "./users";

type Account = typeof users.$inferSelect;

async function checkPassword(
  db: Database,
  email: string,
  password: string,
): Promise<Account | null> {
  await countAttempt(db, email);
  const [account] = await db.select().from(users).where(eq(users.email, email));
  const matches = await verifyPassword(password, account?.passwordHash ?? null);
  if (!account || !matches) return null;
  await forgetAttempts(db, email);
  return account;
}

/** Returns the new session's token, or null if the email or the password is wrong. */
export async function signIn(
  db: Database,
  email: string,
  password: string,
): Promise<string | null> {
  const account = await checkPassword(db, normalizeEmail(email), password);
  if (!account) return null;
  return db.transaction(async (tx) => {
    // The check is slow, and a reset that lands during it must not leave this session behind.
    const [unchanged] = await tx
      .select({ id: users.id })
      .from(users)
      .where(and(eq(users.id, account.id), eq(users.passwordHash, account.passwordHash)))
      .for("share");
    return unchanged ? startSession(tx, account.id) : null;
  });
}

/** Signs the user out everywhere but in the kept session, and lifts a lock-out. */
export async function resetPassword(
  db: Database,
  user: User,
  password: string,
  keptSession: string | null = null,
): Promise<void> {
  const passwordHash = await hashPassword(parsePassword(password));
  await db.transaction(async (tx) => {
    await tx.update(users).set({ passwordHash }).where(eq(users.id, user.id));
    await endSessionsOf(tx, user.id, keptSession);
    await forgetAttempts(tx, user.email);
  });
}

export async function changePassword(
  db: Database,
  user: User,
  change: { current: string; next: string; keptSession: string | null },
): Promise<void> {
  if (!(await checkPassword(db, user.email, change.current))) {
    throw new UserError("forbidden", "The current password is wrong.");
  }
  await resetPassword(db, user, change.next, change.keptSession);
}
