import { expect, test } from "vitest";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { testDatabase, testProject } from "@/test/database";
import { ingestAndExamine, lineage, range } from "@/test/pattern-traffic";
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
