import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { type AddressInfo, connect as connectTo, createServer } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import { connect as connectTls, TLSSocket } from "node:tls";
import { expect, test } from "@playwright/test";
import { sql } from "drizzle-orm";
import { connect } from "@/db/client";
import { rootCause } from "@/lib/runtime/log";
import { valueloop } from "./support/cli";
import { conversationsFrom, withInstallation } from "./support/installation";
import { startPostgreSql } from "./support/postgresql";
import { ROOT } from "./support/product";

const RULES = `
local all all scram-sha-256
host all postgres 127.0.0.1/32 trust
hostssl all trusted 127.0.0.1/32 trust
hostssl all cleartext 127.0.0.1/32 password
hostssl all certified 127.0.0.1/32 cert
hostssl all all 127.0.0.1/32 scram-sha-256
`;
const CERTIFICATES = { server: "localhost", other: "localhost", client: "certified" };
const IS_ENCRYPTED = "select ssl from pg_stat_ssl where pid = pg_backend_pid()";

/** As a hosted service has it: TLS only, passwords, and roles that do not own the database. */
async function likeHosted(folder: string, uid: number): Promise<void> {
  for (const [file, name] of Object.entries(CERTIFICATES)) {
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${file}.key -out ${file}.crt`;
    execFileSync("openssl", request.split(" "), { cwd: folder, uid, stdio: "ignore" });
  }
  await appendFile(path.join(folder, "postgresql.conf"), "ssl = on\nssl_ca_file = 'client.crt'\n");
  await writeFile(path.join(folder, "pg_hba.conf"), RULES);
}

async function query(url: string, text: string) {
  const { db, close } = connect({ url }, 1);
  return db.execute(sql.raw(text)).finally(close);
}

/** Whether the connection is encrypted, or why there is none. */
function tryUrl(url: string): Promise<unknown> {
  return query(url, IS_ENCRYPTED).then(
    ([{ ssl }]) => ssl,
    (error) => String(rootCause(error)),
  );
}

test.describe("on a PostgreSQL server like a hosted one,", () => {
  const bin = process.env.TEST_POSTGRESQL_BIN;
  test.skip(!bin, "Set TEST_POSTGRESQL_BIN to the folder that holds initdb.");
  test.describe.configure({ timeout: 300_000 });
  let server: Awaited<ReturnType<typeof startPostgreSql>>;

  const urlOf = (parameters: string, role = "app", host = "localhost") =>
    `postgresql://${role}:p%40ss@${host}:${server.port}/postgres?${parameters.replaceAll("~", server.folder)}`;

  test.beforeAll(async () => {
    server = await startPostgreSql(bin, likeHosted);
    for (const role of ["app", "trusted", "cleartext", "certified", "tenant"]) {
      await query(server.url, `create role ${role} login password 'p@ss'`);
    }
  });
  test.afterAll(() => server?.remove());

  test("the URLs that services hand out connect, over TLS", async () => {
    for (const url of [
      urlOf(""),
      urlOf("sslmode=prefer"),
      urlOf("sslmode=require&channel_binding=require"),
      urlOf("pgbouncer=true&connection_limit=1&schema=public"),
      urlOf("sslmode=require&supa=base-pooler.x"),
      urlOf("sslmode=verify-full&sslrootcert=~/server.crt"),
      urlOf("sslmode=verify-ca&sslrootcert=~/server.crt", "app", "127.0.0.1"),
      urlOf("sslmode=require&sslcert=~/client.crt&sslkey=~/client.key", "certified"),
      `postgres://localhost:${server.port}/postgres?user=app&password=p%40ss&sslmode=require`,
    ]) {
      expect(await tryUrl(url), url).toBe(true);
    }
    expect(await tryUrl(urlOf("host=~"))).toBe(false);
  });

  test("a certificate that does not fit is refused", async () => {
    for (const url of [
      urlOf("sslmode=verify-full"),
      urlOf("sslrootcert=system"),
      urlOf("sslmode=require&sslrootcert=~/other.crt"),
      urlOf("sslmode=verify-full&sslrootcert=~/server.crt", "app", "127.0.0.1"),
    ]) {
      expect(await tryUrl(url), url).toMatch(/certificate/);
    }
  });

  test("required channel binding refuses a sign-in without it, and a relay", async () => {
    for (const role of ["trusted", "cleartext"]) {
      expect(await tryUrl(urlOf("channel_binding=require", role)), role).toMatch(/channel.binding/);
    }

    const [key, cert] = ["other.key", "other.crt"].map((file) =>
      readFileSync(path.join(server.folder, file)),
    );
    const relay = createServer((client) => {
      const upstream = connectTo(Number(server.port), "127.0.0.1");
      client.once("data", (request) => upstream.write(request));
      upstream.once("data", (answer) => {
        client.write(answer);
        const near = new TLSSocket(client, { isServer: true, key, cert });
        pipeline(near, connectTls({ socket: upstream, rejectUnauthorized: false }), near, () => {});
      });
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    const relayed = (parameters: string) =>
      tryUrl(urlOf(parameters).replace(server.port, String((relay.address() as AddressInfo).port)));
    expect(await relayed("sslmode=require")).toBe(true);
    expect(await relayed("sslmode=require&channel_binding=require")).toMatch(
      /channel binding check failed/,
    );
    relay.close();
  });

  test("a server without TLS is taken only where the URL allows it", async () => {
    const plain = await startPostgreSql(bin);
    try {
      expect(await tryUrl(`${plain.url}?sslmode=prefer`)).toBe(false);
      expect(await tryUrl(`${plain.url}?sslmode=require`)).toMatch(/SSL|TLS/);
    } finally {
      await plain.remove();
    }
  });

  async function expectToGrade(url: string): Promise<void> {
    await withInstallation({ DATABASE_URL: url }, async ({ serve }) => {
      const web = await serve();
      expect((await web.post(conversationsFrom(0, 3))).status).toBe(200);
      await web.settled();
      expect(await web.summary()).toMatchObject({ conversations: 3 });
    });
  }

  test("a role is told what it lacks, and needs no right to make schemas", async () => {
    const authority = path.relative(ROOT, path.join(server.folder, "server.crt"));
    const url = urlOf(`sslmode=verify-full&sslrootcert=${authority}&channel_binding=require`);
    const { stderr } = await valueloop(["users", "list"], { env: { DATABASE_URL: url } });
    const [grant] = /GRANT .*/.exec(stderr);
    await query(server.url, grant);
    await expectToGrade(url);
  });

  test("a role may keep all its tables in a schema of its own", async () => {
    await query(server.url, "create schema team authorization tenant");
    await expectToGrade(urlOf("schema=team", "tenant"));
  });
});
