import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** An OpenID provider on loopback, at which whoever `claims` describes is already signed in. `userinfo` is what it tells only at that endpoint. */
export async function startIdentityProvider() {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = {
    claims: {},
    userinfo: {},
    variables: {},
    close: () => server.close().closeAllConnections(),
  };

  function idToken(nonce: string): string {
    const now = Math.floor(Date.now() / 1000);
    const claims = {
      iss: issuer,
      aud: "valueloop",
      sub: "1",
      iat: now,
      exp: now + 600,
      nonce,
      ...provider.claims,
    };
    const signed = [{ alg: "RS256" }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }

  let nonce = "";
  const server = createServer((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    if (pathname === "/authorize") {
      nonce = query.get("nonce");
      return response
        .writeHead(302, {
          location: `${query.get("redirect_uri")}?code=c&state=${query.get("state")}`,
        })
        .end();
    }
    const replies = {
      "/.well-known/openid-configuration": {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        userinfo_endpoint: `${issuer}/userinfo`,
        jwks_uri: `${issuer}/keys`,
      },
      "/userinfo": { sub: "1", ...provider.claims, ...provider.userinfo },
      "/keys": { keys: [publicKey.export({ format: "jwk" })] },
      "/token": { access_token: "a", token_type: "Bearer", id_token: idToken(nonce) },
    };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify(replies[pathname]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  provider.variables = {
    VALUELOOP_OIDC_ISSUER: issuer,
    VALUELOOP_OIDC_CLIENT_ID: "valueloop",
    VALUELOOP_OIDC_CLIENT_SECRET: "secret",
  };
  return provider;
}
