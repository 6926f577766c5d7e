import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { testDatabase } from "@/test/database";
import { DISTRIBUTION } from "./distribution";

const { db } = await testDatabase();

const columnOf = Object.assign({}, ...DISTRIBUTION);
const groupOf = (table) => DISTRIBUTION.find((group) => table in group);
const namesOf = (table, numbers) => sql`array(
  select attname::text from unnest(${sql.raw(numbers)}) with ordinality as listed (number, place)
  join pg_attribute on attrelid = ${sql.raw(table)} and attnum = number order by place
)`;

test("no table has a trigger", async () => {
  expect([
    ...(await db.execute(sql`select tgname from pg_trigger where not tgisinternal`)),
  ]).toEqual([]);
});

test("every unique key of a distributed table holds its distribution column", async () => {
  const keys = await db.execute(sql`
    select indrelid::regclass::text as table, ${namesOf("indrelid", "indkey::int2[]")} as columns
    from pg_index where indisunique
  `);
  for (const [table, column] of Object.entries(columnOf)) {
    const own = keys.filter((key) => key.table === table);
    expect(own, table).not.toEqual([]);
    for (const { columns } of own) expect(columns, table).toContain(column);
  }
});

test("a foreign key stays within a group, on its distribution columns, or leads to the projects", async () => {
  const keys = await db.execute(sql`
    select conrelid::regclass::text as "from", confrelid::regclass::text as "to",
      ${namesOf("conrelid", "conkey")} as "fromColumns", ${namesOf("confrelid", "confkey")} as "toColumns"
    from pg_constraint where contype = 'f'
  `);
  const distributed = keys.filter(
    ({ from, to }) => to !== "projects" && (columnOf[from] || columnOf[to]),
  );
  expect(distributed).not.toEqual([]);
  for (const { from, to, fromColumns, toColumns } of distributed) {
    expect(groupOf(from), `${from} to ${to}`).toBe(groupOf(to));
    expect(toColumns[fromColumns.indexOf(columnOf[from])], from).toBe(columnOf[to]);
  }
});
