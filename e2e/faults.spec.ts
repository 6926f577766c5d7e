import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { sql } from "drizzle-orm";
import { connect } from "@/db/client";
import { calls } from "@/db/schema/calls";
import { chunks, distinct } from "@/lib/util/collections";
import { startJudgeServer } from "@/test/judge-provider";
import { openQuestions } from "@/test/judged-traffic";
import { range } from "@/test/pattern-traffic";
import { valueloop } from "./support/cli";
import {
  conversationsFrom,
  PATIENCE,
  stopWith,
  underLoad,
  withInstallation,
} from "./support/installation";
import { startPostgreSql } from "./support/postgresql";

test.describe.configure({ timeout: 600_000 });

for (const signal of ["SIGKILL", "SIGTERM"] as const) {
  test(`${signal} to the server and its embedded database, under load, loses nothing`, () =>
    withInstallation({}, async ({ serve, expectIntact }) => {
      const first = await serve();
      const acknowledged = await underLoad(first.post, () => stopWith(first.child, signal));
      expect(first.child.exitCode).toBe(signal === "SIGTERM" ? 0 : null);

      await (await serve()).settled();
      await expectIntact(acknowledged);
    }));
}

test("SIGKILL to a worker under load loses nothing", () =>
  withInstallation({}, async ({ serve, run, expectIntact }) => {
    const web = await serve("--no-worker");
    const worker = run("worker");
    const acknowledged = await underLoad(web.post, async () => {
      await expect.poll(async () => (await web.summary()).pass, PATIENCE).toBeGreaterThan(0);
      await stopWith(worker, "SIGKILL");
    });
    run("worker");
    await web.settled();
    await expectIntact(acknowledged);
  }));

test("past the rate limit, the answer is 429 with Retry-After", () =>
  withInstallation({ VALUELOOP_REQUESTS_PER_MINUTE: "1" }, async ({ serve }) => {
    const { post } = await serve("--no-worker");
    const answers = await Promise.all(
      [0, 1, 2].map((number) => post(conversationsFrom(number, 1))),
    );
    expect(answers.find(({ status }) => status === 429)?.headers.get("Retry-After")).toBe("5");
  }));

test.describe("on a PostgreSQL server", () => {
  const bin = process.env.TEST_POSTGRESQL_BIN;
  test.skip(!bin, "Set TEST_POSTGRESQL_BIN to the folder that holds initdb.");
  let database: Awaited<ReturnType<typeof startPostgreSql>>;
  test.beforeEach(async () => {
    database = await startPostgreSql(bin);
  });
  test.afterEach(() => database?.remove());

  const expectToBeToldToRetry = (answer: Response) =>
    expect([answer.status, answer.headers.get("Retry-After")]).toEqual([503, "5"]);

  test("SIGKILL to the database under load gives 503, loses nothing, and all recovers by itself", () =>
    withInstallation({ DATABASE_URL: database.url }, async ({ serve, expectIntact }) => {
      const web = await serve();
      const acknowledged = await underLoad(web.post, async () => {
        await database.kill();
        expectToBeToldToRetry(await web.post(conversationsFrom(900_000, 1)));
        await database.start();
        await expect
          .poll(async () => (await web.post(conversationsFrom(900_000, 1))).status, PATIENCE)
          .toBe(200);
      });
      await web.settled();
      await expectIntact(acknowledged);
    }));

  test("a database that is stuck gives 503, and only so many requests wait for it", () =>
    withInstallation({ DATABASE_URL: database.url }, async ({ serve }) => {
      const web = await serve("--no-worker");
      const { db, close } = connect({ url: database.url }, 1);
      await db.transaction(async (tx) => {
        await tx.execute(sql`lock table keys`);
        const answers = await Promise.all(
          Array.from({ length: 250 }, () => web.post(conversationsFrom(0, 1))),
        );
        answers.forEach(expectToBeToldToRetry);
        const reasons = await Promise.all(
          answers.map(async (answer) => (await answer.json()).message),
        );
        expect(
          reasons.filter((reason) => reason.includes("too much to do")).length,
        ).toBeGreaterThan(50);
      });
      await close();
      await expect
        .poll(async () => (await web.post(conversationsFrom(0, 1))).status, PATIENCE)
        .toBe(200);
    }));

  test("slow inserts under steady load hold a bounded number of bodies, and lose nothing", () =>
    withInstallation({ DATABASE_URL: database.url }, async ({ serve, withDatabase }) => {
      const web = await serve("--no-worker");
      const response = "row ".repeat(1024 * 1024);
      const acknowledged: string[] = [];

      // The second round must find room again, which shows that the first gave its memory back.
      for (const round of range(0, 2)) {
        const stored: string[] = [];
        let refusedUnread = 0;
        async function send(id: string): Promise<void> {
          const answer = await web.post([{ id, tool: "export_rows", response }]);
          if ((await answer.text()).includes("too much to do")) refusedUnread += 1;
          if (answer.ok) stored.push(id);
          else expectToBeToldToRetry(answer);
        }

        const sending: Promise<void>[] = [];
        await withDatabase((db) =>
          db.transaction(async (tx) => {
            // Unlike a stuck database, this one still answers reads, such as that of the key.
            await tx.execute(sql`lock table calls in share mode`);
            for (const number of range(0, 40)) {
              sending.push(send(`${round}-${number}`));
              await sleep(25);
            }
            // At 4 MB each, 96 MB hold fewer than 24.
            await expect.poll(() => sending.length - refusedUnread, PATIENCE).toBeLessThan(24);
          }),
        );
        await Promise.all(sending);
        expect(stored.length).toBeGreaterThan(0);
        acknowledged.push(...stored);
      }

      const rows = await withDatabase((db) => db.select({ id: calls.id }).from(calls));
      expect(rows.map(({ id }) => id).sort()).toEqual(acknowledged.sort());
    }));

  test("two servers with two workers give the results of one, and pay the judge once", async () => {
    const judge = await startJudgeServer();
    const records = [...conversationsFrom(0, 300), ...openQuestions(40)];
    const reported = async (args: string[], env: Record<string, string>, stdin?: string) => {
      const { conversations } = JSON.parse(
        (await valueloop(["report", ...args, "--json"], { env, stdin })).stdout,
      );
      return conversations.map(({ call_ids, result }) => `${call_ids} ${result}`).sort();
    };
    const alone = await reported(["-"], judge.variables(), JSON.stringify(records));
    judge.reset();

    await withInstallation(
      { DATABASE_URL: database.url, ...judge.variables() },
      async ({ env, serve }) => {
        const webs = await Promise.all([serve(), serve()]);
        await Promise.all(
          chunks(records, 20).flatMap((batch) => webs.map(({ post }) => post(batch))),
        );
        await expect
          .poll(webs[0].summary, PATIENCE)
          .toMatchObject({ calls: records.length, pending: 0, undecided: 0 });
        expect(await reported([], env)).toEqual(alone);
        const asked = judge.requests.flatMap(
          ({ body }) => /open week \d+/.exec(JSON.stringify(body)) ?? [],
        );
        expect([asked.length, distinct(asked).length]).toEqual([40, 40]);
      },
    ).finally(judge.close);
  });

  test("a backup moves an installation from the embedded database", () =>
    withInstallation({}, async ({ env, serve }) => {
      const web = await serve();
      await web.post(conversationsFrom(0, 30));
      await web.settled();
      const before = await valueloop(["report", "--json"], { env });
      const file = path.join(env.VALUELOOP_DATA, "backup.gz");
      expect(await valueloop(["backup", file], { env })).toMatchObject({ code: 0 });

      const moved = { env: { DATABASE_URL: database.url } };
      expect(await valueloop(["restore", file], moved)).toMatchObject({ code: 0 });
      expect(await valueloop(["report", "--json"], moved)).toMatchObject({ stdout: before.stdout });
    }));
});
