import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { loadUncountedDays } from "@/lib/analytics/daily/uncounted-days";
import { summarize } from "@/lib/analytics/summary";
import { recountDays } from "@/lib/patterns/recount-days";
import { graded, insertConversations } from "@/test/conversation-rows";
import { testDatabase, testProject } from "@/test/database";
import { migrate } from "./migrate";

const { db } = await testDatabase();

const applied = () => db.execute(sql`select position, hash from migrations order by position`);

test("several processes may migrate an empty database at once", async () => {
  const before = await applied();
  await db.execute(sql`drop schema public cascade`);
  await db.execute(sql`create schema public`);
  await Promise.all([migrate(db), migrate(db), migrate(db)]);
  expect([...(await applied())]).toEqual([...before]);
});

test("conversations from before the daily counts are counted, at once and by the worker", async () => {
  await db.execute(sql`drop schema public cascade`);
  await db.execute(sql`create schema public`);
  await migrate(db, 2);
  const project = await testProject(db);
  const days = ["2025-03-01", "2025-03-02", "2025-03-02"].map((day) => new Date(day));
  await insertConversations(
    db,
    project.id,
    days.map((startedAt) => graded("resolved", { startedAt })),
  );

  await migrate(db);
  expect((await summarize(db, project, {})).pass).toBe(3);
  await recountDays(db, project);
  expect(await loadUncountedDays(db, project)).toEqual([]);
  expect((await summarize(db, project, {})).pass).toBe(3);
});

test("a database that a newer release wrote is refused", async () => {
  await db.execute(sql`
    insert into migrations (position, hash)
    select max(position) + 1, 'later' from migrations
  `);
  await expect(migrate(db)).rejects.toThrow("A newer Valueloop wrote this database");
});
