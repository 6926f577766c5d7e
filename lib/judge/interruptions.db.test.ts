import { eq, sql } from "drizzle-orm";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { grades } from "@/db/schema/grades";
import { judgements } from "@/db/schema/judge";
import type { Project } from "@/db/schema/projects";
import { judgeQueue } from "@/db/schema/queues";
import { summarize } from "@/lib/counts/summary";
import { catchUp } from "@/lib/pipeline/catch-up";
import { judgeDue } from "@/lib/pipeline/judge-due";
import { testDatabase, testProject } from "@/test/database";
import { aReply } from "@/test/judge-provider";
import { judgeServer } from "@/test/judge-server";
import { openQuestions } from "@/test/judged-traffic";
import { ingestAndGrade } from "@/test/traffic";
import { loadJudgeStatus } from "./status";

const { db } = await testDatabase();
const server = await judgeServer();
let project: Project;

beforeEach(async () => {
  project = await testProject(db);
  await ingestAndGrade(db, project.id, openQuestions(1));
});

const judge = () => judgeDue(db, project.id, server.config(), { settleSeconds: 0 });

/** The first write that matches fails as it would in a restart. Returns whether one has. */
async function interruptOnce(table: string, condition: string): Promise<() => Promise<boolean>> {
  // A sequence keeps its count when the write is rolled back.
  await db.execute(sql`create sequence writes`);
  await db.execute(sql`
    create function interrupt() returns trigger language plpgsql as $$ begin
      if nextval('writes') = 1 then raise 'shutting down' using errcode = 'admin_shutdown'; end if;
      return new;
    end $$`);
  await db.execute(sql`
    create trigger interrupt before insert or update on ${sql.identifier(table)}
    for each row when (${sql.raw(condition)}) execute function interrupt()`);
  onTestFinished(async () => {
    await db.execute(sql`drop function interrupt cascade`);
    await db.execute(sql`drop sequence writes`);
  });
  return async () => (await db.$count(sql`writes`, sql`is_called`)) === 1;
}

async function letLeasesLapse(): Promise<void> {
  const past = new Date(0);
  await db
    .update(judgements)
    .set({ leasedUntil: past })
    .where(eq(judgements.projectId, project.id));
  await db.update(judgeQueue).set({ heldUntil: past }).where(eq(judgeQueue.projectId, project.id));
}

test.each([
  ["the day's usage", "judge_usage", "true"],
  ["the answer's cost", "judgements", "new.input_tokens > 0"],
  ["the answer", "judgements", "new.answer is not null"],
  ["the grade", "grades", "new.graded_by = 'judge'"],
  ["the verdict", "conversations", "new.grader = 'judge'"],
])("a database that goes away as %s is written costs no second request", async (_, table, when) => {
  server.respond = () => aReply("missing_data");
  const wasInterrupted = await interruptOnce(table, when);
  await judge().catch(() => {});
  expect(await wasInterrupted()).toBe(true);

  await letLeasesLapse();
  await judge();
  await catchUp(db, project.id);

  expect(server.requests).toHaveLength(1);
  expect(await summarize(db, project, {})).toMatchObject({ fail: 1, undecided: 0 });
  const given = await db.select().from(grades).where(eq(grades.projectId, project.id));
  expect(given.filter(({ gradedBy }) => gradedBy === "judge")).toHaveLength(1);
  const { today } = await loadJudgeStatus(db, project.id, server.config());
  expect(today).toMatchObject([{ requests: 1, inputTokens: 900 }]);
});
