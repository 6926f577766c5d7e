import { eq, lte, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { passwordAttempts } from "@/db/schema/access";
import { UserError } from "@/lib/model/errors";
import { plural } from "@/lib/model/text";
import { hashToken } from "./tokens";

export const MAX_ATTEMPTS = 10;
const MINUTE_MS = 60_000;
const WINDOW_MS = 15 * MINUTE_MS;

/** Counts before the password is checked, so that guesses sent at once cannot outrun the limit. */
export async function countAttempt(db: Database, email: string): Promise<void> {
  const now = Date.now();
  await db.delete(passwordAttempts).where(lte(passwordAttempts.expiresAt, new Date(now)));
  const [attempts] = await db
    .insert(passwordAttempts)
    .values({ emailHash: hashToken(email), count: 1, expiresAt: new Date(now + WINDOW_MS) })
    .onConflictDoUpdate({
      target: passwordAttempts.emailHash,
      set: { count: sql`${passwordAttempts.count} + 1` },
    })
    .returning();
  if (!attempts || attempts.count <= MAX_ATTEMPTS) return;

  const wait = plural(Math.ceil((attempts.expiresAt.getTime() - now) / MINUTE_MS), "minute");
  throw new UserError("rate_limited", `Too many wrong passwords. Try again in ${wait}.`);
}

export async function forgetAttempts(db: Database, email: string): Promise<void> {
  await db.delete(passwordAttempts).where(eq(passwordAttempts.emailHash, hashToken(email)));
}
