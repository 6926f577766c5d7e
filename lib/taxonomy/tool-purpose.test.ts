import { describe, expect, test } from "vitest";
import { nameOf } from "./naming";
import { purposeOf } from "./tool-purpose";

describe("a tool's name", () => {
  test.each([
    ["cancel_pending_order", "Transact › Cancel an order"],
    ["update_subscription", "Transact › Update a subscription"],
    ["mcp__github__pull_request_read", "Consume › Look up a pull request"],
    ["getLineage", "Consume › Trace lineage"],
    ["find_user_id_by_email", "Discover › Find users"],
    ["crm_query_companies", "Discover › Find companies"],
    ["add_tag", "Enrich › Add a tag"],
    ["transition_issue", "Maintain › Update an issue"],
    ["run_sql", "Analyse › Query data"],
    ["create_pdf", "Create › Create a PDF"],
    ["exchange_rate", "Consume › Look up an exchange rate"],
    ["refund_policy", "Consume › Look up a refund policy"],
    ["update_status", "Maintain › Update a status"],
  ])("%s reads as %s", (tool, path) => {
    const { operation, object } = purposeOf(tool);
    expect(`${operation.outcome} › ${nameOf(operation, object)}`).toBe(path);
  });

  test.each(["route", "sequentialthinking", "list_tools", "transfer_to_human_agents", "click"])(
    "%s is plumbing",
    (tool) => expect(purposeOf(tool).role).toBe("plumbing"),
  );

  test.each(["get_route", "calculate_tax", "authors", "list_product_types"])(
    "%s only looks like plumbing",
    (tool) => expect(purposeOf(tool).role).toBe("read"),
  );
});
