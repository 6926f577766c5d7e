import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { installationSecrets } from "@/db/schema/access";
import { exclusively } from "./exclusively";
import { issueInvitation } from "./invitations";
import { newToken } from "./tokens";
import { hasAdmin } from "./users";

/**
 * The token of a link, /invite/TOKEN, that creates the first admin; null once there is one.
 * Each process that starts prints its own, and all of them die when the first is used.
 */
export function createSetupToken(db: Database): Promise<string | null> {
  return exclusively(db, "users", async (tx) =>
    (await hasAdmin(tx)) ? null : issueInvitation(tx, null, "admin"),
  );
}

/** Encrypts session cookies when NEXTAUTH_SECRET is unset. Made once, and shared by all processes. */
export async function sessionSecret(db: Database): Promise<string> {
  const name = "session";
  await db.insert(installationSecrets).values({ name, value: newToken() }).onConflictDoNothing();
  const [secret] = await db
    .select()
    .from(installationSecrets)
    .where(eq(installationSecrets.name, name));
  if (!secret) throw new Error("The session secret was not stored.");
  return secret.value;
}
