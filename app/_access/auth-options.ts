import type { NextAuthOptions, User } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import { signIn } from "@/lib/access/credentials";
import { normalizeEmail } from "@/lib/access/input";
import { endSession, SESSION_SECONDS, startSession } from "@/lib/access/sessions";
import { findUser } from "@/lib/access/users";
import { accountFor } from "@/lib/access/verified-email";
import { UserError } from "@/lib/model/errors";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";
import { logFault } from "@/lib/runtime/log";
import { identityProviders } from "./identity-providers";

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
  providers: [
    CredentialsProvider({ credentials: { email: {}, password: {} }, authorize }),
    ...identityProviders(getConfig()),
  ],
  session: { strategy: "jwt", maxAge: SESSION_SECONDS },
  pages: { signIn: "/sign-in", error: "/sign-in" },
  callbacks: {
    async signIn({ account, user }) {
      if (account?.type !== "oauth") return true;
      return Boolean(user.email && (await accountFor(getDatabase(), user.email)));
    },
    async jwt({ token, account }) {
      if (account?.type !== "oauth") return token;
      const known = await findUser(getDatabase(), token.email ?? "");
      return { ...token, sub: known ? await startSession(getDatabase(), known.id) : undefined };
    },
  },
  events: {
    async signOut({ token }) {
      if (token?.sub) await endSession(getDatabase(), token.sub);
    },
  },
};
