import { expect, test } from "@playwright/test";
import { isNotNull } from "drizzle-orm";
import { tickets } from "@/db/schema/integrations";
import { judgements } from "@/db/schema/judge";
import { judgeQueue } from "@/db/schema/queues";
import { ensureProject } from "@/lib/access/projects";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { saveRoute } from "@/lib/integrations/routes";
import { scheduleDaily } from "@/lib/integrations/schedule";
import { parseConfig } from "@/lib/runtime/config";
import { distinct } from "@/lib/util/collections";
import { REPOSITORY, startGitHub } from "@/test/github-server";
import { aReply, startJudgeServer } from "@/test/judge-provider";
import { openQuestions } from "@/test/judged-traffic";
import { range, timeout } from "@/test/pattern-traffic";
import { PATIENCE, stopWith, withInstallation } from "./support/installation";

test.describe.configure({ timeout: 600_000 });

// A dead worker's leases last for minutes. The tests move their ends to here.
const LONG_AGO = new Date(0);

test("after SIGKILL to a worker, the judge is asked again only what it had not answered", async () => {
  const judge = await startJudgeServer();
  const [total, answered] = [20, 10];
  judge.respond = () => (judge.requests.length <= answered ? aReply("resolved") : "silence");
  const asked = () => judge.requests.flatMap(({ prompt }) => /open week \d+/.exec(prompt) ?? []);
  const variables = { ...judge.variables(), VALUELOOP_JUDGE_CONCURRENCY: "1" };

  await withInstallation(variables, async ({ serve, run, withDatabase }) => {
    const web = await serve("--no-worker");
    await web.post(openQuestions(total));
    const worker = run("worker");
    await expect.poll(() => asked().length, PATIENCE).toBe(answered + 1);
    await stopWith(worker, "SIGKILL");
    const paidFor = asked().slice(0, answered);

    judge.reset();
    await withDatabase(async (db) => {
      await db
        .update(judgements)
        .set({ leasedUntil: LONG_AGO })
        .where(isNotNull(judgements.leasedUntil));
      await db
        .update(judgeQueue)
        .set({ heldUntil: LONG_AGO })
        .where(isNotNull(judgeQueue.heldUntil));
    });
    run("worker");
    await expect.poll(web.summary, PATIENCE).toMatchObject({ pass: total });

    const bought = [...paidFor, ...asked()];
    expect([bought.length, distinct(bought).length]).toEqual([total, total]);
  }).finally(judge.close);
});

test("after SIGKILL to a worker whose ticket had just arrived, no second is filed", async () => {
  const github = await startGitHub();

  await withInstallation(github.variables, async ({ env, serve, run, withDatabase }) => {
    const web = await serve("--no-worker");
    await web.post(range(0, 6).flatMap(timeout));
    const worker = run("worker");
    const killsTheSender = ({ method }) => method === "POST" && worker.kill("SIGKILL");
    github.failNext("lose-answer", killsTheSender);

    await withDatabase(async (db) => {
      const project = await ensureProject(db, "main");
      const stored = () => db.select().from(tickets);
      await expect
        .poll(async () => (await listPatterns(db, project)).rows, PATIENCE)
        .toHaveLength(1);
      await saveRoute(db, project.id, parseConfig(env), {
        owner: "engineering",
        tracker: "github",
        target: REPOSITORY,
        dailyFromScore: 0.1,
      });
      await scheduleDaily(db, project.id, { hour: 0 });
      await expect.poll(() => worker.signalCode, PATIENCE).toBe("SIGKILL");
      expect(await stored()).toMatchObject([{ state: "filing" }]);

      await db.update(tickets).set({ claimedUntil: LONG_AGO, syncAt: LONG_AGO });
      run("worker");
      await expect.poll(stored, PATIENCE).toMatchObject([{ state: "open" }]);
    });
    expect(github.issues).toHaveLength(1);
  }).finally(github.close);
});
