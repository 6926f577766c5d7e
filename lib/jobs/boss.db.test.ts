import { expect, test } from "vitest";
import { testDatabase } from "@/test/database";
import { startBoss } from "./boss";
import { serveQueue } from "./project-queue";

const { address } = await testDatabase();

test("stopping answers the queries that still wait for a connection", async () => {
  const { boss, stop } = await startBoss(address, ["crowded"]);
  const jobIds = [];
  for (let job = 0; job < 20; job++) {
    boss.send("crowded", {}, { singletonKey: `job ${job}` }).then((id) => jobIds.push(id));
  }

  await stop();

  expect(new Set(jobIds).size).toBe(20);
});

test("a job that arrives after its queue stopped does no work", async () => {
  const { boss, stop } = await startBoss(address, ["late"]);
  const worked = [];
  const stopQueue = await serveQueue(boss, {
    name: "late",
    findProjects: async () => [],
    work: async (projectId) => void worked.push(projectId),
  });
  const untilDone = (id) =>
    expect
      .poll(async () => (await boss.getJobById("late", id)).state, { timeout: 60_000 })
      .toBe("completed");

  await untilDone(await boss.send("late", { projectId: "before" }, { singletonKey: "before" }));
  await stopQueue();
  await untilDone(await boss.send("late", { projectId: "after" }, { singletonKey: "after" }));
  await stop();

  expect(worked).toEqual(["before"]);
});

test("an upgrade adds queues while an older worker goes on with its jobs", async () => {
  const older = await startBoss(address, ["known"]);
  let isUpgraded = false;
  const working = (async () => {
    while (!isUpgraded) {
      await older.boss.send("known", {}, { singletonKey: "project" });
      for (const job of await older.boss.fetch("known")) await older.boss.complete("known", job.id);
    }
  })();

  const newer = await startBoss(address, ["known", "added-1", "added-2", "added-3"]);
  isUpgraded = true;
  await working;

  expect(await newer.boss.send("added-3", {})).toEqual(expect.any(String));
  await Promise.all([older.stop(), newer.stop()]);
});
