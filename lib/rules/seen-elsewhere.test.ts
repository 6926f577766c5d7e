import { expect, it } from "vitest";
import type { Json } from "@/lib/util/json";
import { failed, ruleOn, step } from "@/test/rulings";

const miss = (sent: Json = { query: "sales_daily" }, tool = "search_assets") =>
  step(tool, sent, { results: [] });
const elsewhere = step(
  "describe_table",
  { name: "sales_daily" },
  { name: "sales_daily", rows: 90 },
);

it.each([
  ["Find sales_daily", [miss()]],
  ["Is there a sales_daily table?", [miss({ query: "sales_daily", limit: 10 })]],
  ["Who owns sales_daily?", [miss()]],
  ["Where is the sales daily table?", [miss({ query: "sales daily" })]],
  ["What columns does sales_daily have?", [miss()]],
  ["Which dashboards depend on sales_daily?", [miss()]],
  ["Find the sales_daily table in Snowflake", [miss()]],
  ["Find sales_daily", [miss({ query: "sales_daily", type: "table" }), miss()]],
  ["Find sales_daily", [miss({ query: "sales_daily", filters: {}, type: "all" })]],
  ["Find sales_daily", [miss({ q: "sales_daily" }, "search_tables")]],
  ["Find sales_daily", [miss({ q: "sales_daily" }, "semantic_search")]],
  [
    "Find sales_daily",
    [step("search", { q: "sales_daily" }, "No results found for 'sales_daily'.")],
  ],
  ["Describe sales_daily", [failed("get_table", { name: "sales_daily" }, "Table not found")]],
])("blames the tool: %s (%#)", (ask, steps) => {
  const ruling = ruleOn(ask, steps, { elsewhere });
  expect(ruling).toMatchObject({ result: "tool_fault", rule: "seen_elsewhere", infra: false });
  expect(ruling.evidence.at(-1)?.callId).toBe("witness");
});

it.each([
  ["a filter may explain it", "Find sales_daily", [miss({ query: "sales_daily", owner: "li" })]],
  ["it was a later page", "Find sales_daily", [miss({ query: "sales_daily", offset: 50 })]],
  ["no rows were asked for", "Find sales_daily", [miss({ query: "sales_daily", limit: 0 })]],
  [
    "the tool searches other things",
    "Find sales_daily",
    [miss({ q: "sales_daily" }, "search_dashboards")],
  ],
  ["another kind of thing was asked for", "Find the sales_daily dashboard", [miss()]],
  ["things that mention it were sought", "Find dashboards about sales_daily", [miss()]],
  [
    "it may have no lineage",
    "Show the lineage of sales_daily",
    [miss({ name: "sales_daily" }, "get_lineage")],
  ],
  [
    "the name was given as an id",
    "Describe sales_daily",
    [failed("get_table", { guid: "sales_daily" }, "Not found")],
  ],
  [
    "another call answered",
    "Find sales_daily",
    [miss(), step("ask_wiki", {}, "It moved to mart.")],
  ],
])("abstains when %s", (_, ask, steps) => {
  expect(ruleOn(ask, steps, { elsewhere }).result).toBeNull();
});

it.each([
  ["a list of names", step("list_tables", {}, ["refunds", "sales_daily"]), "tool_fault"],
  [
    "lineage",
    step("get_lineage", { name: "kpis" }, { upstream: [{ name: "mart.sales_daily" }] }),
    "tool_fault",
  ],
  [
    "an echo",
    step(
      "search_assets",
      { q: "sales_daily" },
      { query: "sales_daily", results: [{ name: "kpis" }] },
    ),
    null,
  ],
  ["a longer name", step("list_tables", {}, ["sales_daily_old"]), null],
  [
    "a column of that name",
    step("describe_table", { name: "kpis" }, { name: "kpis", columns: [{ name: "sales_daily" }] }),
    null,
  ],
  ["a deleted thing", step("list_tables", {}, [{ name: "sales_daily", status: "deleted" }]), null],
])("weighs %s as a witness", (_, other, result) => {
  expect(ruleOn("Find the sales_daily table", [miss()], { elsewhere: other }).result).toBe(result);
});
