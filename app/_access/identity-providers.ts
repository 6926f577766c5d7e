import GitHubProvider from "next-auth/providers/github";
import GoogleProvider from "next-auth/providers/google";
import type { OAuthConfig, UserinfoEndpointHandler } from "next-auth/providers/oauth";
import { z } from "zod";
import type { Config } from "@/lib/runtime/config";

const claimsSchema = z.object({
  sub: z.string(),
  email: z.string().nullish(),
  email_verified: z.unknown().optional(),
  /** Microsoft Entra's word for it: the owner of the address's domain is verified. */
  xms_edov: z.unknown().optional(),
});
const githubEmailsSchema = z.array(
  z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }),
);

/** Some providers write a flag as text. */
const isTrue = (flag: unknown) => ["true", "1"].includes(String(flag));

/** Anyone can claim an address at a provider, so only one that it has verified counts. */
function fromClaims(given: unknown) {
  const { sub, email, email_verified, xms_edov } = claimsSchema.parse(given);
  // Accounts have ASCII addresses, and in lower case a Kelvin sign would turn into their "k".
  const isPlain = /^[!-~]+$/.test(email ?? "");
  return { id: sub, email: isPlain && isTrue(email_verified ?? xms_edov) ? email : null };
}

/** Okta keeps its ID tokens thin, and says only at its userinfo endpoint what it has verified. */
const userinfo: UserinfoEndpointHandler = {
  async request({ client, tokens }) {
    const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
    const claims = tokenSet.claims();
    const isComplete = claims.email && (claims.email_verified ?? claims.xms_edov) !== undefined;
    if (isComplete || !client.issuer.metadata.userinfo_endpoint) return claims;
    // Given the whole set, the client also checks that the answer is about the same subject.
    return client.userinfo(tokenSet);
  },
};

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
    userinfo,
    profile: fromClaims,
  };
}

/** A subject means something only with its issuer, and the OpenID provider may be swapped. */
export function issuerOf(providerId: string, config: Config): string {
  const issuer = providerId === "oidc" ? config.VALUELOOP_OIDC_ISSUER : undefined;
  return issuer?.replace(/\/$/, "") ?? providerId;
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
