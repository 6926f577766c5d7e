import type { NextAuthOptions, User } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import { signIn } from "@/lib/access/credentials";
import { normalizeEmail } from "@/lib/access/input";
import { endSession, SESSION_SECONDS } from "@/lib/access/sessions";
import { UserError } from "@/lib/model/errors";
import { getDatabase } from "@/lib/runtime/database";
import { logFault } from "@/lib/runtime/log";

/** next-auth keeps the `id` in its encrypted cookie, as `sub`. Ours is the session's token. */
async function authorize(given: Record<string, unknown> | undefined): Promise<User | null> {
  const { email, password } = given ?? {};
  if (typeof email !== "string" || typeof password !== "string") return null;
  try {
    const token = await signIn(getDatabase(), email, password);
    return token ? { id: token, email: normalizeEmail(email) } : null;
  } catch (error) {
    // next-auth hands the message of whatever is thrown to the browser.
    if (error instanceof UserError) throw error;
    logFault(error, "Sign-in failed");
    throw new UserError("unavailable", "Signing in failed on the server. Its log says why.");
  }
}

export const authOptions: NextAuthOptions = {
  providers: [CredentialsProvider({ credentials: { email: {}, password: {} }, authorize })],
  session: { strategy: "jwt", maxAge: SESSION_SECONDS },
  pages: { signIn: "/sign-in", error: "/sign-in" },
  events: {
    async signOut({ token }) {
      if (token?.sub) await endSession(getDatabase(), token.sub);
    },
  },
};
