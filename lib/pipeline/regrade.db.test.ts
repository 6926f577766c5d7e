import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { restore } from "@/db/backup";
import { conversations } from "@/db/schema/conversations";
import { graderVersions, grades } from "@/db/schema/grades";
import { projects } from "@/db/schema/projects";
import { summarize } from "@/lib/counts/summary";
import { followUp } from "@/lib/fixes/follow-up";
import { RULES_VERSION } from "@/lib/rules/apply-rules";
import { loadToolRows } from "@/lib/screens/tools/tool-list";
import { testDatabase } from "@/test/database";
import { countUnderOldRules, projectsToRegrade, regradeByRules } from "./regrade";
import { gradingStatus } from "./status";

const { db } = await testDatabase();

// Release 0.1.0 graded five conversations, and wrote this backup.
async function* backup() {
  yield* createInterface(createReadStream("test/fixtures/released/graded-backup.txt"));
}

async function verdicts() {
  const rows = await db.select().from(conversations);
  return Object.fromEntries(rows.map(({ outcomeId, verdict }) => [outcomeId, verdict]));
}

test("what the last release graded is graded again, once, as a new version", async () => {
  await restore(db, backup());
  const [project] = await db.select().from(projects);
  expect(await verdicts()).toMatchObject({ "look-alike": "fail", wrapped: "fail", served: "pass" });
  expect(await projectsToRegrade(db)).toEqual([project.id]);
  expect(await countUnderOldRules(db, project.id)).toBe(5);
  expect(await gradingStatus(db, project.id)).toMatchObject({ waiting: 5 });

  await regradeByRules(db, project.id);
  await followUp(db, project.id);

  expect(await verdicts()).toEqual({
    "look-alike": "undecided",
    wrapped: "fail",
    served: "pass",
    hollow: "undecided",
    empty: "undecided",
  });
  expect(await summarize(db, project, {})).toMatchObject({ hiddenErrors: 1, emptyCalls: 2 });
  expect(await loadToolRows(db, project, { tool: "search_files" })).toMatchObject([{ empties: 1 }]);
  const versions = await db.select().from(graderVersions).orderBy(graderVersions.number);
  expect(versions.map(({ rulesVersion }) => rulesVersion)).toEqual([2, RULES_VERSION]);
  // The old grades stay, since labels were scored against them.
  expect(await db.$count(grades)).toBe(10);
  expect(await projectsToRegrade(db)).toEqual([]);
});
