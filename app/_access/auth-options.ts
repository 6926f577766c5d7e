import { headers } from "next/headers";
import type { NextAuthOptions, User } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import { browserToken, rememberThisBrowser } from "@/actions/access/cookies";
import { admit } from "@/actions/access/provider-sign-in";
import { signIn } from "@/lib/access/credentials";
import { networkOf } from "@/lib/access/network";
import { endSession, SESSION_SECONDS, sessionUser, startSession } from "@/lib/access/sessions";
import { getConfig } from "@/lib/runtime/config";
import { getDatabase } from "@/lib/runtime/database";
import { logFault } from "@/lib/runtime/log";
import { UserError } from "@/lib/util/errors";
import { identityProviders, issuerOf } from "./identity-providers";

/** next-auth hands the message of whatever is thrown to the browser. */
function hideFault(error: unknown): never {
  if (error instanceof UserError) throw error;
  logFault(error, "Sign-in failed");
  throw new UserError("unavailable", "Signing in failed on the server. Its log says why.");
}

/** next-auth keeps the `id` in its encrypted cookie, as `sub`. Ours is the session's token. */
async function authorize(given: Record<string, unknown> | undefined): Promise<User | null> {
  const { email, password, unlock } = given ?? {};
  if (typeof email !== "string" || typeof password !== "string") return null;
  const network = networkOf((await headers()).get("x-forwarded-for") ?? "");
  const browser = typeof unlock === "string" && unlock ? unlock : await browserToken();
  const token = await signIn(getDatabase(), { email, password, network, browser }).catch(hideFault);
  return token ? { id: token } : null;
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
      const issuer = issuerOf(account.provider, getConfig());
      const identity = { issuer, subject: account.providerAccountId };
      const admitted = await admit(identity, user.email ?? null).catch(hideFault);
      if (admitted) user.id = await startSession(getDatabase(), admitted.id).catch(hideFault);
      return admitted !== null;
    },
  },
  events: {
    async signIn({ user }) {
      const signedIn = await sessionUser(getDatabase(), user.id);
      if (signedIn) await rememberThisBrowser(signedIn.id);
    },
    async signOut({ token }) {
      if (token?.sub) await endSession(getDatabase(), token.sub);
    },
  },
};
