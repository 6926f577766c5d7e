import { expect, it } from "vitest";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { failed, ruleOn, step } from "@/test/rulings";

const search = step("search_assets", { query: "sales" }, [{ name: "sales_daily" }]);
const READERS = [{ name: "search_assets" }, { name: "describe_asset" }, { name: "get_lineage" }];
const SQL = { name: "run_sql", description: "Run a read-only SQL query." };
const ANNOTATE = {
  name: "annotate_asset",
  description: "Add a note or a tag to an existing asset.",
};
const DESCRIBE = { name: "update_description", description: "Sets the description of an asset." };

function resultWith(ask: string, tools: ToolDefinition[]) {
  return ruleOn(ask, [search], { tools: [...READERS, ...tools] }).result;
}

it.each<[string, ToolDefinition[]]>([
  ["Create a glossary term for churn", []],
  ["Please delete the sales_daily table", []],
  ["Can you rename sales_daily to sales?", []],
  ["I'd like to add a description to sales_daily", []],
  ["Find sales_daily and email it to Li", []],
  ["Set up an alert on sales_daily", []],
  ["Drop sales_daily", [SQL]],
  ["Drop sales_daily", [{ name: "run_sql", description: "Runs a SELECT statement." }]],
  ["Drop sales_daily", [{ name: "query", annotations: { readOnlyHint: true } }]],
  ["Delete the sales_daily table", [DESCRIBE]],
  ["Create a glossary term for churn", [SQL, ANNOTATE, DESCRIBE]],
  ["Create a new dashboard from sales_daily", [SQL, ANNOTATE]],
  ["Add a new data quality rule for sales_daily", [SQL, DESCRIBE]],
  ["Make a new glossary term called Churn", [SQL, DESCRIBE]],
  ["Create a glossary term for churn", [{ name: "set_owner" }, { name: "delete_tag" }]],
])("finds no tool for: %s (%#)", (ask, tools) => {
  expect(resultWith(ask, tools)).toBe("capability_gap");
});

it.each<[string, ToolDefinition[]]>([
  ["Create a glossary term for churn", [{ name: "create_asset" }]],
  ["Create a glossary term for churn", [{ name: "upsert_entity" }]],
  [
    "Create a glossary term for churn",
    [{ name: "update_asset", description: "Creates or updates an asset." }],
  ],
  ["Create a glossary term for churn", [{ name: "glossary" }]],
  ["Create a bug for this", [{ name: "open_ticket" }]],
  ["Create a bug for this", [{ name: "issue_write" }]],
  ["Create a description for sales_daily", [DESCRIBE]],
  ["Create a note on sales_daily", [ANNOTATE]],
  ["Create a label on sales_daily", [ANNOTATE]],
  ["Add a description to sales_daily", [{ name: "update_asset" }]],
  ["Create a reminder on sales_daily", [{ name: "update_asset" }]],
  ["Drop sales_daily", [{ name: "run_sql" }]],
  ["Drop sales_daily", [{ name: "query" }]],
  ["Remove the PII tag from sales_daily", [{ name: "update_asset" }]],
  ["Delete my reservation", [{ name: "cancel_reservation" }]],
  ["Delete the sales_daily table", [{ name: "archive_asset" }]],
  ["Close ticket 12", [{ name: "delete_ticket" }]],
  ["How do I delete sales_daily?", []],
  ["Who created sales_daily?", []],
  ["Can I delete sales_daily?", []],
  ["Is it safe to rename, move or drop sales_daily?", []],
  ["What breaks if we rename sales_daily and drop its view?", []],
  ["I want to drop sales_daily. What depends on it?", []],
  ["Create a summary of sales_daily", []],
  ["Create a bar chart of sales_daily", []],
  ["Create a code snippet that selects from sales_daily", []],
  ["Write a query for sales_daily", []],
  ["Add up the totals in sales_daily", []],
  ["Update me on sales_daily", []],
  ["Send me the schema of sales_daily", []],
  ["Change history of sales_daily", []],
  ["Share the owner of sales_daily", []],
  ["Resolve the name sales_daily to its id", []],
  ["Don't delete anything, just find sales_daily", []],
])("does not call this a gap: %s (%#)", (ask, tools) => {
  expect(resultWith(ask, tools)).not.toBe("capability_gap");
});

it("needs a catalogue that accounts for every call", () => {
  const ask = "Delete the sales_daily table";
  expect(ruleOn(ask, [search]).rule).toBe("write_asked");
  expect(ruleOn(ask, [search], { tools: [{ name: "get_lineage" }] }).rule).toBe("write_asked");
});

it("takes a guess at a missing tool as the gap, not as misrouting", () => {
  const guess = failed("create_term", { name: "churn" }, "Unknown tool: create_term");
  expect(ruleOn("Create a term for churn", [guess], { tools: READERS }).result).toBe(
    "capability_gap",
  );
});
