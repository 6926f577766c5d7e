import { expect, test } from "vitest";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { testDatabase, testProject } from "@/test/database";
import { ingestAndExamine, lineage, range } from "@/test/pattern-traffic";
import { readExpectation } from "./case-form";
import { confirmPattern } from "./confirm-failure";
import { listCases } from "./list-cases";

const { db } = await testDatabase();

test("a conversation of 500 calls, one of 5 MB, becomes a case of the call that failed", async () => {
  const project = await testProject(db);
  const lookups = range(0, 499).map((number) => ({
    tool: "get_asset",
    arguments: { name: `asset_${number}` },
    response: { name: `asset_${number}`, notes: number === 0 ? "word ".repeat(1_000_000) : "none" },
  }));
  const failure = { response: null, status: 504, error: "Upstream timed out" };
  await ingestAndExamine(db, project.id, lineage(0, ...lookups, failure));
  const { rows } = await listPatterns(db, project);
  const pattern = rows.find(({ kind }) => kind === "error");

  await confirmPattern(db, project, pattern.id, "dana");

  expect(await listCases(db, project.id)).toMatchObject([
    { asks: ["Show the lineage of orders_v0"], calls: [{ tool: "get_lineage" }] },
  ]);
});

async function casesOf(headline: RegExp, records: object[]) {
  const project = await testProject(db);
  await ingestAndExamine(db, project.id, records);
  const { rows } = await listPatterns(db, project, {}, { shelf: "all" });
  await confirmPattern(db, project, rows.find(({ title }) => headline.test(title)).id, "dana");
  return listCases(db, project.id);
}

test("an output that is too large becomes a check of size, which it fails", async () => {
  const cases = await casesOf(
    /too large/,
    lineage(0, { response: { notes: "word ".repeat(30_000) } }),
  );
  expect(cases).toMatchObject([
    { expectation: { maxBytes: 100_000 }, obstacles: { replay: null } },
  ]);
});

test("friction that no one call shows makes no case, even where a call is empty", async () => {
  const empty = { response: { results: [] } };
  expect(await casesOf(/repeat a call/, lineage(0, empty, empty, empty))).toEqual([]);
});

test("types are read from a form, and a mistake in them is explained", () => {
  const read = (typed: string) => readExpectation((name) => (name === "typed" ? typed : ""));
  expect(read("rows[].id: String or number").typed).toEqual([
    { field: "rows[].id", types: ["string", "number"] },
  ]);
  expect(() => read("row_count: integer")).toThrow("The types are");
});
