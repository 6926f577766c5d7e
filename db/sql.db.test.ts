import { sql } from "drizzle-orm";
import { boolean, doublePrecision, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { testDatabase } from "@/test/database";
import { instant, jsonText } from "./schema/columns";
import { insertion, insertMany, upsertMany } from "./sql";

const { db } = await testDatabase();

const samples = pgTable(
  "samples",
  {
    id: integer().notNull(),
    label: text("user_label"),
    tags: text().array(),
    note: jsonText<string>(),
    amount: doublePrecision(),
    isKept: boolean(),
    seenAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.id] })],
);

await db.execute(sql`
  create table samples (
    id integer primary key,
    user_label text default 'unnamed',
    tags text[],
    note text,
    amount double precision,
    is_kept boolean,
    seen_at timestamptz(3)
  )
`);

const stored = () => db.select().from(samples).orderBy(samples.id);
beforeEach(() => db.delete(samples));

const awkwardText = fc.string({
  unit: fc.constantFrom("\x1f", "\x1e", "NULL", "\\", '"', "{", ",", " ", "\n", "é", "😀"),
  maxLength: 3,
});
const sample = fc.record({
  label: fc.option(awkwardText),
  tags: fc.option(fc.array(awkwardText, { maxLength: 2 })),
  note: fc.option(awkwardText),
  amount: fc.option(fc.double({ min: 1e-30, max: 1e30, noNaN: true })),
  isKept: fc.option(fc.boolean()),
  seenAt: fc.option(fc.date({ min: new Date(0), max: new Date(5e12), noInvalidDate: true })),
});

test("rows come back as they were given, whatever their text", async () => {
  const roundTrip = fc.asyncProperty(fc.array(sample, { maxLength: 3 }), async (given) => {
    const rows = given.map((row, id) => ({ id, ...row }));
    await db.delete(samples);
    await insertMany(db, samples, rows);
    expect(await stored()).toEqual(rows);
  });
  await fc.assert(roundTrip, { seed: 1, numRuns: 150 });
});

test.each([
  ["", ""],
  ["\x1e", "\x1e"],
  ["cut \ud83d", "cut \uFFFD"],
])("a lone row with the text %j is stored", async (label, expected) => {
  await insertMany(db, samples, [{ id: 1, label }]);
  expect(await stored()).toMatchObject([{ label: expected }]);
});

test("a column that the rows lack takes its default", async () => {
  await db.execute(insertion(samples, [{ id: 1 }, { id: 2 }]));
  const filled = { label: "unnamed", amount: null };
  expect(await stored()).toMatchObject([filled, filled]);
});

test("an upsert replaces only the columns that it names", async () => {
  await insertMany(db, samples, [{ id: 1, label: "old", amount: 1 }]);
  const rows = [1, 2].map((id) => ({ id, label: "new", amount: 2 }));
  await upsertMany(db, samples, rows, ["label"]);
  expect(await stored()).toMatchObject([
    { label: "new", amount: 1 },
    { label: "new", amount: 2 },
  ]);
});
