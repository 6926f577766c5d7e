import { createHash } from "node:crypto";
import type { Json } from "@/lib/util/json";

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS = UPPER + UPPER.toLowerCase();
const DIGITS = "0123456789";

/** Makes values at run time, so that no scanner takes a test for a leak, and notes each one. */
export function createMint(seed: string) {
  const made: string[] = [];
  const from = (alphabet: string) => (length: number) => {
    const bytes = createHash("shake256", { outputLength: length }).update(`${seed} ${made.length}`);
    const value = [...bytes.digest()].map((byte) => alphabet[byte % alphabet.length]).join("");
    made.push(value);
    return value;
  };
  const any = from(LETTERS + DIGITS);
  return {
    made,
    any,
    hex: from("0123456789abcdef"),
    caps: from(UPPER + DIGITS),
    letters: from(LETTERS),
    word: from(UPPER.toLowerCase()),
    digits: from(DIGITS),
    url: from(`${LETTERS + DIGITS}-_`),
    base64: from(`${LETTERS + DIGITS}+/`),
    password: () => `${any(10)}7`,
    encoded(text: string) {
      made.push(btoa(text));
      return btoa(text);
    },
  };
}
export type Mint = ReturnType<typeof createMint>;
export type Forms = Record<string, (mint: Mint) => Json>;

const armour = (edge: string, kind: string) => `-----${edge} ${kind}-----`;
const keyLines = ({ base64 }: Mint, kind = "RSA PRIVATE KEY") => [
  armour("BEGIN", kind),
  `MII${base64(61)}`,
  base64(64),
  base64(64),
  `${base64(10)}==`,
  armour("END", kind),
];
const jwt = ({ url }: Mint) => `eyJ${url(30)}.eyJ${url(60)}.${url(43)}`;

const VENDORS: Forms = {
  "AWS access key": (m) => `AKIA${m.caps(16)}`,
  "GitHub token": (m) => `ghp_${m.any(36)}`,
  "GitHub fine-grained token": (m) => `github_pat_${m.any(22)}_${m.any(59)}`,
  "GitLab token": (m) => `glpat-${m.url(20)}`,
  "GitLab runner token": (m) => `glrt-${m.any(20)}`,
  "Slack token": (m) => `xoxb-${m.digits(12)}-${m.digits(13)}-${m.any(24)}`,
  "Slack app token": (m) => `xapp-1-A${m.caps(10)}-${m.digits(13)}-${m.hex(64)}`,
  "Slack webhook": (m) => `https://hooks.slack.com/services/T0001/B0002/${m.any(24)}`,
  "Discord webhook": (m) => `https://discord.com/api/webhooks/1234567890123456789/${m.url(68)}`,
  "Discord bot token": (m) => `M${m.any(25)}.${m.any(6)}.${m.url(38)}`,
  "Telegram bot token": (m) => `https://api.telegram.org/bot123456789:AA${m.url(33)}/getMe`,
  "OpenAI key": (m) => `sk-proj-${m.url(74)}T3BlbkFJ${m.url(73)}A`,
  "OpenRouter key": (m) => `sk-or-v1-${m.hex(64)}`,
  "Anthropic key": (m) => `sk-ant-api03-${m.url(93)}AA`,
  "Groq key": (m) => `gsk_${m.any(52)}`,
  "xAI key": (m) => `xai-${m.any(80)}`,
  "Replicate token": (m) => `r8_${m.any(37)}`,
  "Perplexity key": (m) => `pplx-${m.any(48)}`,
  "Hugging Face token": (m) => `hf_${m.letters(34)}`,
  "Stripe key": (m) => `sk_live_${m.any(24)}`,
  "Stripe webhook secret": (m) => `whsec_${m.any(32)}`,
  "Square token": (m) => `sq0atp-${m.url(21)}A`,
  "Shopify token": (m) => `shpat_${m.hex(32)}`,
  "SendGrid key": (m) => `SG.${m.any(22)}.${m.any(43)}`,
  "Mailgun key": (m) => `key-${m.hex(32)}`,
  "Mailchimp key": (m) => `${m.hex(32)}-us14`,
  "Twilio key": (m) => `SK${m.hex(32)}`,
  "Google API key": (m) => `AIza${m.url(34)}A`,
  "Google OAuth secret": (m) => `GOCSPX-${m.any(28)}`,
  "Google access token": (m) => `ya29.${m.any(100)}`,
  "Entra client secret": (m) => `abc8Q~${m.any(34)}`,
  "npm token": (m) => `npm_${m.any(36)}`,
  "PyPI token": (m) => `pypi-AgEIcHlwaS5vcmc${m.any(70)}`,
  "Docker token": (m) => `dckr_pat_${m.url(27)}`,
  "DigitalOcean token": (m) => `dop_v1_${m.hex(64)}`,
  "Vault token": (m) => `hvs.${m.url(95)}`,
  "Terraform token": (m) => `${m.any(14)}.atlasv1.${m.any(67)}`,
  "Doppler token": (m) => `dp.pt.${m.any(43)}`,
  "Databricks token": (m) => `dapi${m.hex(32)}`,
  "Grafana token": (m) => `glsa_${m.any(32)}_${m.hex(8)}`,
  "Linear key": (m) => `lin_api_${m.any(40)}`,
  "Notion token": (m) => `ntn_${m.digits(11)}${m.any(35)}`,
  "Figma token": (m) => `figd_${m.url(40)}`,
  "Vercel token": (m) => `vcp_${m.any(24)}`,
  "Supabase token": (m) => `sbp_${m.hex(40)}`,
  "Tailscale key": (m) => `tskey-auth-${m.any(12)}-${m.any(32)}`,
  "Atlassian token": (m) => `ATATT3${m.any(180)}`,
  "Airtable token": (m) => `pat${m.any(14)}.${m.hex(64)}`,
  "1Password token": (m) => `ops_${m.encoded(JSON.stringify({ email: "a".repeat(81), k: "123" }))}`,
  "Sentry DSN": (m) => `https://${m.hex(32)}@o1.ingest.example/42`,
  "Buildkite token": (m) => `bkua_${m.hex(40)}`,
  "Dropbox token": (m) => `sl.${m.url(135)}`,
  "age key": (m) => `AGE-SECRET-KEY-1${m.caps(58)}`,
  JWT: jwt,
};

const NAMED: Forms = {
  "spaces around =": (m) => `password = ${m.password()}`,
  "a word as a password": (m) => `password: ${m.word(9)}`,
  "a phrase as a password": (m) => `passphrase: ${m.word(8)} ${m.word(8)} ${m.word(8)}`,
  "punctuation in a password": (m) => `DB_PASSWORD=${m.any(8)}&;,"${m.any(8)}!`,
  "AWS credentials file": (m) => `[default]\naws_secret_access_key = ${m.base64(40)}`,
  "VAULT_TOKEN=": (m) => `VAULT_TOKEN=s.${m.any(24)}`,
  "DB_PASS=": (m) => `DB_PASS=${m.word(10)}`,
  "PGPASSWORD=": (m) => `PGPASSWORD=${m.password()} psql -h db`,
  "a vendor's variable": (m) => `export DATADOG_KEY="${m.hex(32)}"`,
  SECRET_KEY_BASE: (m) => `SECRET_KEY_BASE=${m.hex(64)}`,
  PowerShell: (m) => `$env:API_TOKEN = '${m.any(20)}'`,
  Dockerfile: (m) => `ENV API_KEY ${m.hex(32)}`,
  "Python subscript": (m) => `os.environ["API_KEY"] = "${m.any(20)}"`,
  "Python annotation": (m) => `api_key: str = "${m.any(20)}"`,
  "Python dict": (m) => `{'user': 'ana', 'token': '${m.hex(24)}'}`,
  "Ruby hash": (m) => `{ :password => "${m.word(9)}" }`,
  "Go declaration": (m) => `clientSecret := "${m.any(20)}"`,
  "PHP define": (m) => `define('DB_PASSWORD', '${m.password()}');`,
  "Java properties": (m) => `spring.datasource.password=${m.password()}`,
  ".npmrc": (m) => `//registry.example/:_authToken=${m.hex(36)}`,
  ".netrc": (m) => `machine api.example login ana password ${m.password()}`,
  ".pgpass": (m) => `db.example:5432:orders:app:${m.password()}`,
  "redis.conf": (m) => `requirepass ${m.password()}`,
  "XML element": (m) => `<server><password>${m.word(10)}</password></server>`,
  "XML attributes": (m) => `<add key="ApiKey" value="${m.any(20)}" />`,
  "YAML block": (m) => `secret: |\n  ${m.any(20)}\n  ${m.any(20)}\nnext: 1`,
  "YAML name and value": (m) => `env:\n  - name: DB_PASSWORD\n    value: ${m.word(10)}`,
  "kubeconfig token": (m) => `users:\n- name: ana\n  user:\n    token: ${m.any(32)}`,
  "kubeconfig key": (m) => `    client-key-data: ${m.base64(120)}`,
  "Kubernetes Secret": (m) => `data:\n  url: ${m.base64(24)}\nkind: Secret\n`,
  Markdown: (m) => `- **Password:** \`${m.password()}\``,
  "Markdown table": (m) => `| user | password |\n|---|---|\n| ana | ${m.word(9)} |`,
  CSV: (m) => `id,api_key,plan\n1,${m.any(12)},pro\n2,${m.any(12)},free`,
  prose: (m) => `My password is ${m.password()}, can you sign in?`,
  "prose with two words": (m) => `Your API key: ${m.hex(32)}`,
  "a few words on": (m) => `Invalid API key provided: ${m.hex(32)}`,
  "a few lines on": (m) => `variable "db_password" {\n  default = "${m.any(16)}7"\n}`,
  INSERT: (m) => `INSERT INTO users (name, password) VALUES ('ana', '${m.word(9)}')`,
  "a record in psql": (m) => `user     | ana\npassword | ${m.word(10)}`,
  SQL: (m) => `ALTER USER ana WITH PASSWORD '${m.word(9)}';`,
  "IDENTIFIED BY": (m) => `CREATE USER ana IDENTIFIED BY '${m.word(9)}';`,
  "a password's hash": (m) => `ana:$2b$12$${m.any(53)}`,
};

const CONNECTIONS: Forms = {
  "Pwd=": (m) => `Server=db;Uid=app;Pwd=${m.password()};Encrypt=yes`,
  "Pwd= in braces": (m) => `Driver={SQL};PWD={${m.any(8)};${m.any(8)}};UID=app`,
  "Password= with a space": (m) => `Host=db;Password=${m.any(8)} ${m.any(8)};User Id=app`,
  "AccountKey=": (m) => `AccountName=a;AccountKey=${m.base64(86)}==;EndpointSuffix=example`,
  "SharedAccessKey=": (m) =>
    `Endpoint=sb://a/;SharedAccessKeyName=r;SharedAccessKey=${m.base64(43)}=`,
  "URL password": (m) => `postgres://app:${m.password()}@db.example/orders`,
  "URL password with a slash": (m) => `mysql://app:${m.letters(8)}/${m.any(8)}@db.example/orders`,
  "URL password with an @": (m) => `amqp://app:${m.any(8)}@${m.any(8)}@mq.example`,
  "URL password without a user": (m) => `redis://:${m.password()}@cache:6379`,
  "token as a URL's user": (m) => `https://${m.hex(40)}@git.example/a/b.git`,
  JDBC: (m) => `jdbc:postgresql://db/orders?user=app&password=${m.password()}&ssl=true`,
  "Go DSN": (m) => `app:${m.password()}@tcp(db:3306)/orders`,
  "S3 signed URL": (m) =>
    `https://b.example/a?X-Amz-Security-Token=${m.any(60)}%2B${m.any(20)}&X-Amz-Signature=${m.hex(64)}`,
  "Google signed URL": (m) => `https://b.example/a?X-Goog-Signature=${m.hex(128)}`,
  "CloudFront signed URL": (m) =>
    `https://b.example/a?Expires=1&Signature=${m.any(40)}~${m.any(40)}__`,
  "Azure SAS": (m) => `https://b.example/a?sv=2024&amp;sig=${m.any(20)}%2F${m.any(22)}%3D`,
  "key in a query": (m) => `https://api.example/v1?key=${m.hex(32)}&q=1`,
  "OAuth code": (m) => `https://app.example/back?code=${m.any(30)}&state=1`,
  "URL within a URL": (m) =>
    `https://a.example/?to=${encodeURIComponent(`/b?access_token=${m.any(24)}&c=1`)}`,
  "form body": (m) => `grant_type=password&client_secret=${m.any(20)}&scope=all`,
};

const COMMANDS_AND_HEADERS: Forms = {
  "curl -u": (m) => `curl -u ana:${m.password()} https://api.example`,
  "curl --user": (m) => `curl --user 'ana:${m.any(8)} ${m.any(8)}' https://api.example`,
  "curl -b": (m) => `curl -b "sid=${m.any(20)}" https://api.example`,
  "curl -H": (m) => `curl -H "X-Api-Key: ${m.any(20)}" https://api.example`,
  "--password v": (m) => `mongosh --password ${m.word(10)} --host db`,
  "--token=v": (m) => `kubectl --token=${m.any(24)} get pods`,
  "mysql -p": (m) => `mysql -u root -p${m.password()} orders`,
  "docker login -p": (m) => `docker login -u ana -p ${m.password()} registry.example`,
  "a password on standard input": (m) => `echo "${m.word(9)}" | docker login --password-stdin`,
  sshpass: (m) => `sshpass -p '${m.word(9)}' ssh host`,
  "redis-cli -a": (m) => `redis-cli -h cache -a ${m.password()} ping`,
  Bearer: (m) => `Sent with Bearer ${m.any(30)}.`,
  Basic: (m) => `Authorization: Basic ${m.encoded("ana:a-long-password")}`,
  "Basic alone": (m) => `tried Basic ${m.encoded("ana:another-password")} twice`,
  Digest: (m) => `Authorization: Digest username="ana", nonce="1", response="${m.hex(32)}"`,
  Negotiate: (m) => `Proxy-Authorization: Negotiate ${m.base64(80)}`,
  SigV4: (m) => `Authorization: AWS4-HMAC-SHA256 Credential=a/b, Signature=${m.hex(64)}`,
  "a vendor's scheme": (m) => `authorization: SSWS ${m.url(42)}`,
  "no scheme": (m) => `Authorization: ${m.hex(40)}`,
  Cookie: (m) => `Cookie: theme=dark; sid=${m.any(24)}; other=${m.any(24)}\nHost: a`,
  "Set-Cookie": (m) => `Set-Cookie: s=${m.any(24)}; Path=/; HttpOnly`,
  "PRIVATE-TOKEN": (m) => `PRIVATE-TOKEN: ${m.any(20)}`,
};

const PRIVATE_KEYS: Forms = {
  PEM: (m) => keyLines(m).join("\n"),
  "PEM with line numbers": (m) =>
    keyLines(m)
      .map((line, at) => `    ${at + 1}→${line}`)
      .join("\n"),
  "PEM in a diff": (m) =>
    keyLines(m)
      .map((line) => `-${line}`)
      .join("\n"),
  "PEM in a log": (m) =>
    keyLines(m)
      .map((line) => `2026-11-03 09:00 INFO app: ${line}`)
      .join("\n"),
  "PEM with escaped lines": (m) => `KEY="${keyLines(m).join("\\n")}"`,
  "PEM with its end cut off": (m) => keyLines(m).slice(0, -1).join("\n"),
  "PEM with its start cut off": (m) => keyLines(m).slice(1).join("\n"),
  "PEM as a list": (m) => keyLines(m),
  "PEM in base64": (m) => m.encoded(keyLines(createMint("inner")).join("\n")),
  "encrypted PEM": (m) => keyLines(m).toSpliced(1, 0, "Proc-Type: 4,ENCRYPTED", "").join("\r\n"),
  "a key without its armour": (m) => `MIIEvQIBADANBgkqhkiG9w0BAQEFAASC${m.base64(200)}`,
  OpenSSH: (m) => keyLines(m, "OPENSSH PRIVATE KEY").join("\n"),
  PGP: (m) => keyLines(m, "PGP PRIVATE KEY BLOCK").toSpliced(1, 0, "Version: 2", "").join("\n"),
  PuTTY: (m) => `Private-Lines: 2\n${m.base64(64)}\n${m.base64(64)}\n`,
};

const STRUCTURES: Forms = {
  token: (m) => ({ token: m.hex(20) }),
  "a nested password": (m) => ({ db: { Password: m.word(8) } }),
  "a password of digits": (m) => ({ password: Number(`1${m.digits(9)}`) }),
  "a header as name and value": (m) => [{ value: m.any(12), name: "X-Api-Key" }],
  "a header as a pair": (m) => [["authorization", `Custom ${m.any(20)}`]],
  "a header with a list": (m) => ({ "set-cookie": [`sid=${m.any(12)}`] }),
  "a browser's cookies": (m) => [{ name: "s", value: m.any(16), domain: "a.example", path: "/" }],
  "what a browser types": (m) => ({ element: "Password field", text: m.word(9) }),
  "a map of secrets": (m) => ({ secrets: { stripe: m.hex(20) } }),
  "a command's arguments": (m) => ({ args: ["--api-key", m.word(12)] }),
  "columns and rows": (m) => ({ columns: ["id", "password"], rows: [[1, m.word(9)]] }),
  "Docker's config": (m) => ({ auths: { "r.example": { auth: m.encoded("ana:hunter2000") } } }),
  "a Secret as JSON": (m) => ({ kind: "Secret", data: { url: m.base64(16) } }),
  "a JSON Web Key": (m) => ({ kty: "EC", d: m.url(43) }),
  "an object's key": (m) => ({ [`ghp_${m.any(36)}`]: "revoked" }),
  "a key after an escaped line": (m) => `found:\\nghp_${m.any(36)}`,
  "JSON in prose": (m) =>
    `Result:\n\`\`\`json\n${JSON.stringify({ token: m.hex(20) }, null, 2)}\n\`\`\``,
  "JSON that is cut short": (m) => `{"user": "ana", "refresh_token": "${m.any(20)}`,
  "JSON in JSON": (m) =>
    JSON.stringify({ body: JSON.stringify({ secret: `${m.any(8)}"${m.any(8)}` }) }),
  "JSON with escaped letters": (m) => `{"\\u0070assword": "${m.word(9)}"}`,
  "JSON with a key twice": (m) => `{"a": "ghp_${m.any(36)}", "a": 1}`,
  "JSON in a log's field": (m) => `msg=${JSON.stringify(JSON.stringify({ token: m.hex(20) }))}`,
  "a file in base64": (m) => ({ content: m.encoded("HOST=db\nDB_PASSWORD=opensesame\n") }),
};

export const SECRET_FORMS: Forms = {
  ...VENDORS,
  ...NAMED,
  ...CONNECTIONS,
  ...COMMANDS_AND_HEADERS,
  ...PRIVATE_KEYS,
  ...STRUCTURES,
};

export const textBlock = (text: string) => ({ content: [{ type: "text", text }] });

export const WRAPPINGS: Record<string, (form: Json) => Json> = {
  bare: (form) => form,
  "in an object": (form) => ({ results: [{ output: form }] }),
  "in a text block": (form) =>
    textBlock(JSON.stringify({ output: typeof form === "string" ? `Found:\n${form}` : form })),
};

/** The values of which eight characters in a row are still there. */
export function leaked({ made }: Mint, stored: string): string[] {
  const pieces = (value: string) =>
    Array.from({ length: value.length - 7 }, (_, at) => value.slice(at, at + 8));
  return made.filter((value) => pieces(value).some((piece) => stored.includes(piece)));
}
