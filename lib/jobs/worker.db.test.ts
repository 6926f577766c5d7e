import { expect, test } from "vitest";
import { parseConfig } from "@/lib/runtime/config";
import { testDatabase } from "@/test/database";
import { serve, startWorker } from "./worker";

const connection = await testDatabase();

test("workers that start at once on a new database all come up", async () => {
  const starts = await Promise.allSettled(
    Array.from({ length: 6 }, () => startWorker(connection, parseConfig({}))),
  );
  await Promise.all(starts.map((start) => start.value?.()));

  expect(starts.flatMap((start) => start.reason?.message ?? [])).toEqual([]);
});

test("stopping waits for the turn under way, and gives no other project one", async () => {
  const events = [];
  const stop = serve({
    name: "slow",
    lookEveryMs: 1,
    findProjects: async () => ["first", "second"],
    async work(projectId, shouldStop) {
      events.push(`${projectId} began`);
      await expect.poll(shouldStop).toBe(true);
      events.push(`${projectId} ended`);
    },
  });
  await expect.poll(() => events).not.toEqual([]);
  await stop();
  expect(events).toEqual(["first began", "first ended"]);
});

test("a project whose job fails is left alone for a while, and the others go on", async () => {
  const turns = [];
  const stop = serve({
    name: "faulty",
    lookEveryMs: 1,
    findProjects: async () => ["broken", "sound"],
    async work(projectId) {
      turns.push(projectId);
      if (projectId === "broken") throw new Error("Its own fault");
    },
  });
  await expect.poll(() => turns.length).toBeGreaterThan(3);
  await stop();
  expect(turns.slice(0, 4)).toEqual(["broken", "sound", "sound", "sound"]);
});
