import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { connect } from "@/db/client";
import { testDatabase } from "@/test/database";

const { db, address } = await testDatabase();

test("concurrent queries each get their own rows", async () => {
  const numbers = Array.from({ length: 600 }, (_, index) => index);
  const answers = await Promise.all(
    numbers.map(async (n) => {
      // Statements that differ, so that running another client's would show.
      const [row] = await db.execute(sql`select ${n}::int + ${sql.raw(String(n))} as doubled`);
      return row.doubled;
    }),
  );
  expect(answers).toEqual(numbers.map((n) => 2 * n));
});

test("concurrent transactions commit and roll back apart", async () => {
  await db.execute(sql`create table kept (n int)`);
  await Promise.allSettled(
    Array.from({ length: 40 }, (_, n) =>
      db.transaction(async (tx) => {
        await tx.execute(sql`insert into kept values (${n})`);
        if (n % 2) throw new Error("odd");
      }),
    ),
  );
  const rows = await db.execute(sql`select n from kept order by n`);
  expect(rows.map((row) => row.n)).toEqual(Array.from({ length: 20 }, (_, n) => 2 * n));
});

test("a client that leaves in a transaction is rolled back, and blocks nobody", async () => {
  await db.execute(sql`create table abandoned (n int)`);
  const leaver = connect(address, 1);
  await leaver.db.execute(sql`begin`);
  await leaver.db.execute(sql`insert into abandoned values (1)`);
  await leaver.close();
  expect(await db.execute(sql`select n from abandoned`)).toHaveLength(0);
});

test("a failed statement leaves the session usable, and a large value arrives whole", async () => {
  await expect(db.execute(sql`select 1 / ${0}::int`)).rejects.toThrow();
  const large = "é".repeat(4_000_000);
  const [row] = await db.execute(sql`select ${large}::text as echoed`);
  expect(row.echoed === large).toBe(true);
});
