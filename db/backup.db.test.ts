import { afterAll, expect, it } from "vitest";
import { addUser } from "@/lib/access/users";
import { recountDays } from "@/lib/counts/recount-days";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { openEmbedded, testDatabase, testProject } from "@/test/database";
import { healthy, ingestAndExamine, range, timeout } from "@/test/pattern-traffic";
import { backUp, restore } from "./backup";

// The source is always embedded, so on a server this is also the move from one to the other.
const source = await openEmbedded();
afterAll(() => source.close());
const { db } = await testDatabase();

async function linesOf(database): Promise<string[]> {
  let text = "";
  await backUp(database, async (more) => {
    text += more;
  });
  return text.trimEnd().split("\n");
}

async function* each(lines: string[]) {
  yield* lines;
}

it("a backup restores every row, whole or not at all, and work goes on from there", async () => {
  const project = await testProject(source.db);
  await addUser(source.db, {
    email: "dana@example.com",
    password: "correct horse battery",
    role: "admin",
  });
  const awkward = {
    tool: "t",
    response: { text: "\0 \ud83d \u2028 \\ \n", id: 107505301260286111n },
    duration_ms: 0.1,
  };
  await ingestAndExamine(source.db, project.id, [...range(0, 4).flatMap(timeout), awkward]);
  await recountDays(source.db, project);
  const lines = await linesOf(source.db);

  await expect(restore(db, each(lines.slice(0, -1)))).rejects.toThrow("cut off");
  await expect(restore(db, each(["valueloop backup of migration 999"]))).rejects.toThrow("newer");
  expect(await restore(db, each(lines))).toBe(lines.length - 2);
  await expect(restore(db, each(lines))).rejects.toThrow("in use");

  const inUtc = (all: string[]) =>
    all
      // Restoring a conversation marks its day, so that the counts are made again.
      .filter((line) => !line.startsWith("uncounted_times "))
      .map((line) =>
        line.replace(/\d{4}-\d\d-\d\dT[\d:.]+[+-]\d\d:\d\d/g, (time) =>
          new Date(time).toISOString(),
        ),
      )
      .sort();
  expect(inUtc(await linesOf(db))).toEqual(inUtc(lines));

  const crash = healthy(9).map((call) => ({
    ...call,
    status: 500,
    response: "TypeError: x is undefined",
  }));
  await ingestAndExamine(db, project.id, crash);
  expect((await listPatterns(db, project)).rows.map(({ ordinal }) => ordinal).sort()).toEqual([
    1, 2,
  ]);
});
