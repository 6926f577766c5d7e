import { expect, test } from "vitest";
import { parseConfig } from "@/lib/runtime/config";
import { testDatabase } from "@/test/database";
import { startWorker } from "./worker";

const connection = await testDatabase();

test("workers that start at once on a new database all come up", async () => {
  const starts = await Promise.allSettled(
    Array.from({ length: 6 }, () => startWorker(connection, parseConfig({}))),
  );
  await Promise.all(starts.map((start) => start.value?.()));

  expect(starts.flatMap((start) => start.reason?.message ?? [])).toEqual([]);
});
