import { readFileSync } from "node:fs";
import path from "node:path";
import type { ConnectionOptions } from "node:tls";
import { messageOf, UserError } from "@/lib/util/errors";

/** DATABASE_URL, read once as psql would read it, because the driver misreads some of it. */
export interface ServerLogin {
  /** Without what is read here. A driver sends a parameter that it does not know to the server. */
  url: string;
  /** Given as parameters, as in Cloud SQL's `host=/cloudsql/…`. */
  overrides: { host?: string; user?: string; password?: string };
  /** "prefer" encrypts if the server can, and verifies nothing. */
  tls: ConnectionOptions | "prefer" | false;
  bindsChannel: boolean;
}

const MODES = ["disable", "allow", "prefer", "require", "no-verify", "verify-ca", "verify-full"];
const MODE_OF_SSL: Record<string, string> = {
  true: "verify-full",
  1: "verify-full",
  false: "disable",
  0: "disable",
};
const FILES = ["sslrootcert", "sslcert", "sslkey"];
const OVERRIDES = ["host", "user", "password"];
const READ_HERE = [
  "ssl",
  "sslmode",
  "sslpassword",
  "channel_binding",
  "schema",
  ...FILES,
  ...OVERRIDES,
];
/** Hints for Prisma, Vercel and other clients. */
const FOR_OTHERS =
  /^(pgbouncer|connection_limit|pool_timeout|socket_timeout|statement_cache_size|supa|workaround|uselibpqcompat|gssencmode|keepalives\w*)$/;

const refusal = (problem: string) => new UserError("invalid_input", `DATABASE_URL: ${problem}`);

/** Not with `URL`, which refuses several hosts, and a user without a host. */
function split(url: string): [base: string, query: URLSearchParams] {
  const [base = "", ...rest] = url.split("?");
  return [base, new URLSearchParams(rest.join("?"))];
}

const joined = (base: string, query: URLSearchParams) =>
  query.size > 0 ? `${base}?${query}` : base;

function fileIn(query: URLSearchParams, name: string): string | null {
  const file = query.get(name);
  return file === "system" ? null : file;
}

/** For a process that works in another folder. */
export function withAbsolutePaths(url: string): string {
  const [base, query] = split(url);
  for (const name of FILES) {
    const file = fileIn(query, name);
    if (file) query.set(name, path.resolve(file));
  }
  return joined(base, query);
}

function readFileIn(query: URLSearchParams, name: string): Buffer | undefined {
  const file = fileIn(query, name);
  try {
    return file ? readFileSync(file) : undefined;
  } catch (error) {
    throw refusal(`the file of ${name} cannot be read (${messageOf(error)}).`);
  }
}

function modeOf(query: URLSearchParams): string {
  const ssl = query.get("ssl");
  const mode =
    query.get("sslmode") ||
    (ssl && (MODE_OF_SSL[ssl] ?? ssl)) ||
    process.env.PGSSLMODE ||
    process.env.PGSSL ||
    "prefer";
  if (!MODES.includes(mode)) throw refusal(`sslmode must be one of ${MODES.join(", ")}.`);
  return query.get("sslrootcert") === "system" && mode !== "disable" ? "verify-full" : mode;
}

function tlsOf(query: URLSearchParams, host: string, bindsChannel: boolean): ServerLogin["tls"] {
  const mode = modeOf(query);
  if (mode === "disable" || host.startsWith("/")) return false;

  const [ca, cert, key] = FILES.map((name) => readFileIn(query, name));
  if (["allow", "prefer"].includes(mode) && !ca && !cert && !bindsChannel) return "prefer";
  const files = { ca, cert, key, passphrase: query.get("sslpassword") ?? undefined };
  // Anyone can get a certificate from a public authority, so with those the name is checked too.
  if (mode === "verify-full" || (mode === "verify-ca" && !ca)) return { ...files, host };
  if (ca && mode !== "no-verify") return { ...files, checkServerIdentity: () => undefined };
  return { ...files, rejectUnauthorized: false };
}

function mustBindChannel(query: URLSearchParams): boolean {
  const binding = query.get("channel_binding") ?? "prefer";
  if (["disable", "prefer", "require"].includes(binding)) return binding === "require";
  throw refusal("channel_binding must be one of disable, prefer, require.");
}

export function readServerUrl(url: string): ServerLogin {
  const [given, query] = split(url);
  const base = given.replace("@/", "@localhost/");
  if (!URL.canParse(base.replace(/,[^/@]*(?=\/|$)/, ""))) {
    throw refusal("this is not a URL. In a password, write / as %2F, ? as %3F and # as %23.");
  }
  const [, hostInBase = "", port] = /\/\/(?:[^/]*@)?([^:/,]*)(?::(\d+))?/.exec(base) ?? [];
  const bindsChannel = mustBindChannel(query);
  const tls = tlsOf(query, query.get("host") ?? hostInBase, bindsChannel);
  if (bindsChannel && !tls) throw refusal("channel_binding=require needs TLS, which is off.");

  const overrides = Object.fromEntries([...query].filter(([name]) => OVERRIDES.includes(name)));
  const rest = new URLSearchParams(
    [...query].filter(([name]) => !READ_HERE.includes(name) && !FOR_OTHERS.test(name)),
  );
  // Given another host, the driver would forget the URL's port too.
  if (port && query.has("host") && !query.has("port")) rest.set("port", port);
  // Prisma's URLs name the default too, and a pooler would refuse the setting.
  const schema = query.get("schema") ?? "public";
  if (schema !== "public")
    rest.set("options", `${rest.get("options") ?? ""} -c search_path=${schema}`.trim());
  return { url: joined(base, rest), overrides, tls, bindsChannel };
}
