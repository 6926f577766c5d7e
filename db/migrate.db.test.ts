import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { testDatabase } from "@/test/database";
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

test("a database that a newer release wrote is refused", async () => {
  await db.execute(sql`
    insert into migrations (position, hash)
    select max(position) + 1, 'later' from migrations
  `);
  await expect(migrate(db)).rejects.toThrow("A newer Valueloop wrote this database");
});
