import { and, eq, gt, lte, ne, or } from "drizzle-orm";
import type { Database } from "@/db/client";
import { knownBrowsers, sessions, users } from "@/db/schema/access";
import { hashToken, newToken } from "./tokens";
import { type User, userColumns } from "./users";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** Returns the token that names the session. */
export async function startSession(db: Database, userId: string): Promise<string> {
  const token = newToken();
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await db
    .delete(sessions)
    .where(and(eq(sessions.userId, userId), lte(sessions.expiresAt, new Date())));
  await db.insert(sessions).values({ tokenHash: hashToken(token), userId, expiresAt });
  return token;
}

export async function sessionUser(db: Database, token: string): Promise<User | null> {
  const [user] = await db
    .select(userColumns)
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.tokenHash, hashToken(token)), gt(sessions.expiresAt, new Date())));
  return user ?? null;
}

export async function endSession(db: Database, token: string): Promise<void> {
  await db.delete(sessions).where(eq(sessions.tokenHash, hashToken(token)));
}

export async function endSessionsOf(
  db: Database,
  userId: string,
  keptToken: string | null,
): Promise<void> {
  const notKept = keptToken ? ne(sessions.tokenHash, hashToken(keptToken)) : undefined;
  await db.delete(sessions).where(and(eq(sessions.userId, userId), notKept));
}

export const KNOWN_BROWSER_SECONDS = 365 * 24 * 60 * 60;

/** Returns the token for the browser to keep, in place of the one that it held. */
export async function rememberBrowser(db: Database, userId: string, held = ""): Promise<string> {
  const token = newToken();
  const expiresAt = new Date(Date.now() + KNOWN_BROWSER_SECONDS * 1000);
  const isReplaced = eq(knownBrowsers.tokenHash, hashToken(held));
  const hasExpired = and(
    eq(knownBrowsers.userId, userId),
    lte(knownBrowsers.expiresAt, new Date()),
  );
  await db.delete(knownBrowsers).where(or(isReplaced, hasExpired));
  await db.insert(knownBrowsers).values({ tokenHash: hashToken(token), userId, expiresAt });
  return token;
}

/** The id of the user who signed in with this browser. */
export async function ownerOfBrowser(db: Database, token: string): Promise<string | null> {
  const [known] = await db
    .select()
    .from(knownBrowsers)
    .where(
      and(eq(knownBrowsers.tokenHash, hashToken(token)), gt(knownBrowsers.expiresAt, new Date())),
    );
  return known?.userId ?? null;
}

export async function forgetBrowsersOf(db: Database, userId: string): Promise<void> {
  await db.delete(knownBrowsers).where(eq(knownBrowsers.userId, userId));
}
