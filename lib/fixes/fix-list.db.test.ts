import { beforeAll, expect, test } from "vitest";
import type { Project } from "@/db/schema/projects";
import { loadMissingContent } from "@/lib/screens/customers/missing-content";
import { testDatabase, testProject } from "@/test/database";
import { conversation, ingestAndExamine, lineage, range, timeout } from "@/test/pattern-traffic";
import { groupOf, listPatterns } from "./list-patterns";
import { loadSharedPatterns } from "./shared-with";
import { loadSought } from "./sought";

const { db } = await testDatabase();
let project: Project;

const search = (number: number, tool: string, sent: object) =>
  conversation(number, "¿Dónde está el documento?", [{ tool, arguments: sent, response: [] }]);

beforeAll(async () => {
  project = await testProject(db);
  await ingestAndExamine(db, project.id, [
    ...range(0, 20).flatMap((number) => lineage(number, { status: 429, response: null }, {})),
    ...range(20, 3).flatMap(timeout),
    ...range(24, 3).flatMap((number) =>
      search(number, "search_files", { path: "/docs", pattern: "*SSO*" }),
    ),
    ...range(27, 2).flatMap((number) => search(number, "search_files", { pattern: "VPN" })),
    ...range(30, 3).flatMap((number) =>
      search(number, "run_query", { sql: "SELECT * FROM t WHERE n LIKE '%Initech%'" }),
    ),
    ...search(40, "find_user", { name: "kim" }),
  ]);
});

test("users left unserved come first, the likely ones by their chance", async () => {
  const { rows } = await listPatterns(db, project);
  expect(rows.map((row) => [row.tools[0], row.failed, row.likelyFailed, groupOf(row)])).toEqual([
    ["search_files", 0, 5, "failing"],
    ["get_lineage", 3, 0, "failing"],
    ["run_query", 0, 3, "failing"],
    ["find_user", 0, 1, "single"],
    ["get_lineage", 0, 0, "harmless"],
  ]);
});

test("an empty ending says what was sought, on its page and as likely missing content", async () => {
  const [{ id: patternId }] = (await listPatterns(db, project)).rows;
  expect(await loadSought(db, { project, patternId, filters: {} })).toMatchObject([
    { thing: "SSO", conversations: 3 },
    { thing: "VPN", conversations: 2 },
  ]);
  const missing = await loadMissingContent(db, project, {});
  expect(new Set(missing.map(({ thing, likely }) => `${thing} ${likely}`))).toEqual(
    new Set(["SSO true", "VPN true", "Initech true", "kim true"]),
  );
});

test("a filter does not make a shared cause one customer's alone", async () => {
  const [{ customer }] = timeout(20) as { customer: string }[];
  const { rows } = await loadSharedPatterns(db, project, {
    customer,
    user: "u0",
    result: ["tool_fault"],
  });
  expect(rows).toMatchObject([{ failed: 1, otherCustomers: 2 }]);
});
