import path from "node:path";
import { expect, test, vi } from "vitest";
import { readServerUrl, withAbsolutePaths } from "./server-url";

vi.stubEnv("PGSSLMODE", "");
const BASE = "postgres://ada:p%40ss@db.example:6543/app";
const read = (query: string) => readServerUrl(`${BASE}?${query}`);

test("hints for other clients are dropped, and the server's settings are kept", () => {
  const hints =
    "pgbouncer=true&connection_limit=1&supa=base-pooler.x&schema=public&sslmode=require";
  expect(read(hints).url).toBe(BASE);
  expect(read(`${hints}&statement_timeout=5000`).url).toBe(`${BASE}?statement_timeout=5000`);
});

test.each(["ssl=true", "sslmode=verify-ca", "sslmode=require&sslrootcert=system"])(
  "%s checks the name, since it trusts the public authorities",
  (query) => expect(read(query).tls).toEqual({ host: "db.example" }),
);

test("a host that is a parameter keeps the URL's port", () => {
  expect(read("host=/run/postgresql").url).toBe(`${BASE}?port=6543`);
});

test("a socket's folder may be a parameter, and takes no TLS", () => {
  expect(readServerUrl("postgres://ada:pw@/app?host=/cloudsql/a:b:c")).toMatchObject({
    overrides: { host: "/cloudsql/a:b:c" },
    tls: false,
  });
});

test.each([
  ["sslmode=requir", "sslmode must be one of"],
  ["channel_binding=yes", "channel_binding must be one of"],
  ["sslmode=disable&channel_binding=require", "needs TLS"],
  ["sslrootcert=missing.pem", "the file of sslrootcert cannot be read"],
])("%s is refused", (query, message) => {
  expect(() => read(query)).toThrow(message);
});

test("a password that breaks the URL is explained, and a list of hosts is let through", () => {
  expect(() => readServerUrl("postgres://ada:a/b@db.example/app")).toThrow("%2F");
  const several = "postgres://ada:a,b@one.example:5432,two.example:5432/app";
  expect(readServerUrl(several).url).toBe(several);
});

test("only the paths of files are made absolute", () => {
  const { searchParams } = new URL(withAbsolutePaths(`${BASE}?sslrootcert=system&sslcert=me.pem`));
  expect(Object.fromEntries(searchParams)).toEqual({
    sslrootcert: "system",
    sslcert: path.resolve("me.pem"),
  });
});
