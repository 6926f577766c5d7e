import GitHubProvider from "next-auth/providers/github";
import GoogleProvider from "next-auth/providers/google";
import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import type { Config } from "@/lib/runtime/config";

const claimsSchema = z.object({
  sub: z.string(),
  email: z.string().optional(),
  email_verified: z.unknown().optional(),
});
const githubEmailsSchema = z.array(
  z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }),
);

/** Anyone can claim an address at a provider, so only one that it has verified counts. */
function fromClaims(given: unknown) {
  const { sub, email, email_verified: isVerified } = claimsSchema.parse(given);
  return { id: sub, email: String(isVerified) === "true" ? email : null };
}

/** A profile shows only the address that its owner has made public, if any. */
async function githubEmail(accessToken: string | undefined): Promise<string | null> {
  const response = await fetch("https://api.github.com/user/emails", {
    headers: { Authorization: `Bearer ${accessToken}` },
  });
  const emails = githubEmailsSchema.parse(await response.json());
  return emails.find(({ primary, verified }) => primary && verified)?.email ?? null;
}

function credentialsOf(clientId?: string, clientSecret?: string) {
  return clientId && clientSecret ? { clientId, clientSecret } : null;
}

function openIdProvider(
  issuer: string,
  credentials: { clientId: string; clientSecret: string },
): OAuthConfig<unknown> {
  return {
    ...credentials,
    id: "oidc",
    name: "single sign-on",
    type: "oauth",
    wellKnown: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    authorization: { params: { scope: "openid email" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    profile: fromClaims,
  };
}

/** Those that the environment sets. */
export function identityProviders(config: Config) {
  const github = credentialsOf(
    config.VALUELOOP_GITHUB_CLIENT_ID,
    config.VALUELOOP_GITHUB_CLIENT_SECRET,
  );
  const google = credentialsOf(
    config.VALUELOOP_GOOGLE_CLIENT_ID,
    config.VALUELOOP_GOOGLE_CLIENT_SECRET,
  );
  const openId = credentialsOf(
    config.VALUELOOP_OIDC_CLIENT_ID,
    config.VALUELOOP_OIDC_CLIENT_SECRET,
  );
  return [
    github &&
      GitHubProvider({
        ...github,
        profile: async ({ id }, tokens) => ({
          id: String(id),
          email: await githubEmail(tokens.access_token),
        }),
      }),
    google && GoogleProvider({ ...google, profile: fromClaims }),
    openId && config.VALUELOOP_OIDC_ISSUER
      ? openIdProvider(config.VALUELOOP_OIDC_ISSUER, openId)
      : null,
  ].filter((provider) => provider !== null);
}
