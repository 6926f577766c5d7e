import { beforeAll, describe, expect, test } from "vitest";
import { intents } from "@/db/schema/taxonomy";
import { conversationsAfter } from "@/lib/screens/conversations/conversation-stream";
import { loadFilterOptions } from "@/lib/screens/shell/filter-options";
import { type Fields, graded, insertConversations } from "@/test/conversation-rows";
import { testDatabase, testProject } from "@/test/database";
import { ingestAndGrade } from "@/test/traffic";
import type { ProjectScope } from "./filter-sql";
import { parseFiltersStrictly } from "./filters";

const { db } = await testDatabase();

/** The `outcome_id`s of the conversations that a query string selects. */
async function selected(project: ProjectScope, query: string | Record<string, string>) {
  const filters = parseFiltersStrictly(new URLSearchParams(query));
  const { rows } = await conversationsAfter(db, project, filters, { after: null, limit: 100 });
  return rows.map(({ outcomeId }) => outcomeId ?? "inferred").sort();
}

describe("filters", () => {
  const intentId = "0b6f8a52-5c3e-4d0a-9f11-7a2d4c6e8b90";
  // In New York, November 1 has 25 hours: from 04:00 UTC to 05:00 UTC on the next day.
  const ROWS: Fields[] = [
    graded("resolved", {
      outcomeId: "a",
      startedAt: new Date("2026-11-01T03:59:59.999Z"),
      servers: ["catalog", "wiki"],
      customer: "acme",
      user: "ann",
      client: "cursor",
      intentId,
      persona: "builds",
      grader: "rules",
      askCallId: "c1",
    }),
    graded("missing_data", {
      outcomeId: "b",
      startedAt: new Date("2026-11-01T04:00:00Z"),
      servers: ["catalog"],
      customer: "~none",
      grader: "judge",
      askCallId: "c2",
    }),
    graded("tool_fault", {
      outcomeId: "c",
      startedAt: new Date("2026-11-02T04:59:59.999Z"),
      customer: "acme",
      failedCallCount: 1,
      askCallId: "c3",
      grader: "judge",
      labelId: intentId,
      ending: "error",
    }),
    {
      startedAt: new Date("2026-11-02T05:00:00Z"),
      verdict: "unmeasurable",
      unmeasurableReason: "no_ask",
    },
  ];
  const CASES: [string, string[]][] = [
    ["from=2026-11-01&to=2026-11-01", ["b", "c"]],
    ["from=2026-11-02", ["inferred"]],
    ["to=2026-10-31", ["a"]],
    ["server=wiki", ["a"]],
    ["server=~none", ["c", "inferred"]],
    ["customer=acme", ["a", "c"]],
    ["customer=~none", ["inferred"]],
    ["customer=~~none", ["b"]],
    ["customer=' or true --", []],
    ["customer=%00", []],
    ["client=cursor", ["a"]],
    ["user=ann", ["a"]],
    ["outcome=Consume", ["a"]],
    ["outcome=~none", ["b", "c", "inferred"]],
    [`intent=${intentId.toUpperCase()}`, ["a"]],
    ["intent=00000000-0000-4000-8000-000000000000", []],
    ["persona=builds", ["a"]],
    ["result=resolved,tool_fault", ["a", "c"]],
    ["verdict=pass&verdict=unmeasurable", ["a", "inferred"]],
    ["stage=value", ["b"]],
    ["graded_by=judge", ["b"]],
    ["graded_by=reviewer", ["c"]],
    ["ended=error", ["c"]],
    ["unmeasurable_reason=no_ask", ["inferred"]],
    ["clean=false", ["c"]],
    ["has_ask=false", ["inferred"]],
    ["tagged=false", ["inferred"]],
    ["verdict=fail&clean=true", ["b"]],
  ];

  let project: ProjectScope;
  beforeAll(async () => {
    project = await testProject(db, "America/New_York");
    await insertConversations(db, project.id, ROWS);
    await insertConversations(db, (await testProject(db)).id, ROWS);
    const intent = { id: intentId, outcome: "Consume", name: "Find", position: 0 };
    await db.insert(intents).values({ ...intent, projectId: project.id });
  });

  test.each(CASES)("%s", async (query, expected) => {
    expect(await selected(project, query)).toEqual(expected);
  });

  test("a picker counts each value under the other filters, and not under its own", async () => {
    const filters = parseFiltersStrictly({ server: "wiki", customer: "acme" });
    const { options } = await loadFilterOptions(db, project, filters, {
      key: "server",
      search: "",
    });
    expect(options.map(({ value, conversations }) => [value, conversations])).toEqual([
      ["catalog", 1],
      ["wiki", 1],
      [null, 1],
    ]);
  });
});

test.each([
  ["from=2026-02-30", "from must be a day"],
  ["from=0000-01-01", "from must be a day"],
  ["from=2026-11-02&to=2026-11-01", "from must not be after to"],
  ["verdict=pass,great", "verdict must be one of"],
  ["intent=find", "intent must be an intent's id"],
  ["customer=a&customer=b", "customer can be given only once"],
])("%s is refused by name", (query, message) => {
  expect(() => parseFiltersStrictly(new URLSearchParams(query))).toThrow(message);
});

describe("search", () => {
  let project: ProjectScope;
  beforeAll(async () => {
    project = await testProject(db);
    const call = { tool: "search_assets", status: 200, response: "Some rows." };
    const records = [
      { ...call, outcome_id: "x1", user_query: "Who owns customer_orders?", customer: "Globex" },
      { ...call, outcome_id: "x1", user_query: "And its freshness?", customer: "Globex" },
      { ...call, outcome_id: "x2", user_query: "Größe der Tabelle", tool: "get_lineage" },
      { ...call, outcome_id: "x3", user_query: "注文テーブルを探す" },
    ];
    await ingestAndGrade(db, project.id, records);
    await ingestAndGrade(db, (await testProject(db)).id, records);
  });

  test.each([
    ["ORDER", ["x1"]],
    ["customer_orders owns", ["x1"]],
    ["freshness", ["x1"]],
    ["globex", ["x1"]],
    ["lineage", ["x2"]],
    ["größe", ["x2"]],
    ["注文", ["x3"]],
    ["orders lineage", []],
    ["rders", []],
    ["orders':* | !'\\", ["x1"]],
    ["&|!", []],
  ])("%s", async (q, expected) => {
    expect(await selected(project, { q })).toEqual(expected);
  });
});
