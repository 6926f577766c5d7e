import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { identities, users } from "@/db/schema/access";
import { UserError } from "@/lib/util/errors";
import {
  type Allowance,
  countAttempt,
  forgetAttempts,
  ownAllowance,
  strangerAllowances,
} from "./attempts";
import { normalizeEmail, parsePassword } from "./input";
import { hashPassword, verifyPassword } from "./passwords";
import { endSessionsOf, forgetBrowsersOf, ownerOfBrowser, startSession } from "./sessions";
import type { User } from "./users";

type Account = typeof users.$inferSelect;

export interface SignInAttempt {
  email: string;
  password: string;
  network: string;
  /** The token that the browser was given when someone last signed in with it. */
  browser?: string;
}

async function findAccount(db: Database, email: string): Promise<Account | undefined> {
  const [account] = await db.select().from(users).where(eq(users.email, email));
  return account;
}

async function checkPassword(
  db: Database,
  { email, password }: { email: string; password: string },
  account: Account | undefined,
  allowances: Allowance[],
): Promise<boolean> {
  await countAttempt(db, email, allowances);
  const matches = await verifyPassword(password, account?.passwordHash ?? null);
  if (matches) await forgetAttempts(db, email, allowances);
  return matches;
}

/** Returns the new session's token, or null if the email or the password is wrong. */
export async function signIn(db: Database, attempt: SignInAttempt): Promise<string | null> {
  const { password, network, browser = "" } = attempt;
  const email = normalizeEmail(attempt.email);
  const account = await findAccount(db, email);
  const isKnown = (await ownerOfBrowser(db, browser)) === account?.id;
  const allowances = isKnown ? ownAllowance(browser) : strangerAllowances(network);
  if (!(await checkPassword(db, { email, password }, account, allowances)) || !account) return null;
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

/** For a change that a borrowed session must not be enough for. */
export async function confirmPassword(db: Database, user: User, password: string): Promise<void> {
  const { id, email } = user;
  const account = await findAccount(db, email);
  if (!(await checkPassword(db, { email, password }, account, ownAllowance(id)))) {
    throw new UserError("forbidden", "The current password is wrong.");
  }
}

/** Undoes all that the old password gave, but for the kept session, and lifts a lock-out. */
export async function resetPassword(
  db: Database,
  user: User,
  password: string,
  keptSession: string | null = null,
): Promise<void> {
  const passwordHash = await hashPassword(parsePassword(password));
  await db.transaction(async (tx) => {
    await tx.update(users).set({ passwordHash }).where(eq(users.id, user.id));
    await tx.delete(identities).where(eq(identities.userId, user.id));
    await endSessionsOf(tx, user.id, keptSession);
    await forgetBrowsersOf(tx, user.id);
    await forgetAttempts(tx, user.email);
  });
}

export async function changePassword(
  db: Database,
  user: User,
  change: { current: string; next: string; keptSession: string | null },
): Promise<void> {
  await confirmPassword(db, user, change.current);
  await resetPassword(db, user, change.next, change.keptSession);
}
