import type { Database } from "@/db/client";
import { exclusively } from "./exclusively";
import { installationSecret } from "./installation-secret";
import { issueInvitation } from "./invitations";
import { hasAdmin } from "./users";

/**
 * The token of a link, /invite/TOKEN, that creates the first admin; null once there is one.
 * Each process that starts prints its own, and all of them die when the first is used.
 */
export function createSetupToken(db: Database): Promise<string | null> {
  return exclusively(db, "users", async (tx) => {
    if (await hasAdmin(tx)) return null;
    return issueInvitation(tx, { email: null, role: "admin", projectIds: null, invitedBy: null });
  });
}

/** Encrypts session cookies when NEXTAUTH_SECRET is unset. Made once, and shared by all processes. */
export function sessionSecret(db: Database): Promise<string> {
  return installationSecret(db, "session");
}
