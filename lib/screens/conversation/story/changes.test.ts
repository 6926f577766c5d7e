import { expect, test } from "vitest";
import { changesBetween } from "./changes";

test("names what was changed, dropped and added, however deep", () => {
  const before = { query: "orders", filter: { type: "view", owner: "ann" } };
  const after = { query: "orders", filter: { type: "table" }, limit: 5 };
  expect(changesBetween(before, after)).toEqual([
    { field: "filter.type", before: '"view"', after: '"table"' },
    { field: "filter.owner", before: '"ann"', after: null },
    { field: "limit", before: null, after: "5" },
  ]);
});

test("neither the order of keys nor JSON sent as text is a change", () => {
  expect(changesBetween({ a: [{ x: 1, y: 2 }], b: 2 }, '{"b":2,"a":[{"y":2,"x":1}]}')).toEqual([]);
});

test("64-bit integers that differ by one are a change", () => {
  expect(changesBetween({ id: 9007199254740993n }, { id: 9007199254740994n })).toEqual([
    { field: "id", before: "9007199254740993", after: "9007199254740994" },
  ]);
});

test("long values are shown from where they part", () => {
  const start = `select ${"a_column, ".repeat(50)}`;
  const [change] = changesBetween({ sql: `${start}from order` }, { sql: `${start}from invoices` });
  expect(change?.before).toMatch(/^….{20}order"$/);
  expect(change?.after).toMatch(/^….{20}invoices"$/);
});
