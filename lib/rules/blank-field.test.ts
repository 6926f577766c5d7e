import { expect, it } from "vitest";
import type { Json, JsonObject } from "@/lib/util/json";
import { ruleOn, step } from "@/test/rulings";

const asset = (fields: JsonObject) => ({ name: "sales_daily", type: "table", ...fields });
const describeAsset = (response: Json) => step("describe_asset", { name: "sales_daily" }, response);

it.each([
  ["What does sales_daily mean?", describeAsset(asset({ description: "" }))],
  [
    "What does sales_daily mean?",
    describeAsset({ name: "sales_daily", description: null, tags: [] }),
  ],
  ["What is the sales_daily table for?", describeAsset(asset({ description: null }))],
  ["What is the sales_daily table for?", describeAsset(asset({ description: null, owner: "Li" }))],
  ["Explain what sales_daily represents", describeAsset(asset({ description: " ", owner: "Li" }))],
  ["What's the definition of sales_daily?", describeAsset(asset({ description: "TBD" }))],
  ["Get the docs for sales_daily", describeAsset(asset({ description: "" }))],
  ["Describe sales_daily", describeAsset(asset({ description: "No description available" }))],
  ["Who owns sales_daily?", describeAsset(asset({ description: "Sales.", owners: [] }))],
  ["Who owns sales_daily?", describeAsset("Name: sales_daily\nOwner: (none)\nRows: 90")],
  [
    "What does the margin column in sales_daily mean?",
    describeAsset(asset({ description: "Sales.", columns: [{ name: "margin", description: "" }] })),
  ],
  [
    "What does net_margin in sales_daily mean?",
    describeAsset(
      asset({
        description: "Sales.",
        columns: [{ name: "net_margin", type: "numeric", description: "" }],
      }),
    ),
  ],
  [
    "What does sales_daily.net_margin mean?",
    describeAsset(
      asset({ description: "Sales.", columns: [{ name: "net_margin", description: null }] }),
    ),
  ],
  [
    "What is Ana Ruiz's phone number?",
    step("search_contacts", { q: "Ana Ruiz" }, [{ name: "Ana Ruiz", phone: null }]),
  ],
  [
    "When is PAY-12 due?",
    step("get_issue", { key: "PAY-12" }, { key: "PAY-12", fields: { duedate: null } }),
  ],
  [
    "What's the price of SKU-8812?",
    step("get_product", { sku: "SKU-8812" }, { sku: "SKU-8812", price: null }),
  ],
  [
    "What's the phone number of contact C-77?",
    step("search_contacts", { q: "C-77" }, [{ contact_no: "C-77", phone: null }]),
  ],
  [
    "Who owns sales_daily?",
    step(
      "search_assets",
      { q: "sales_daily" },
      { results: [{ table: "sales_daily", owners: [] }] },
    ),
  ],
  [
    "What's the price of SKU-8812?",
    step(
      "search_products",
      { sku: "SKU-8812" },
      { items: [{ title: "Mug", price: null }], total: 1 },
    ),
  ],
  [
    "What is Initech's phone number?",
    step(
      "read_query",
      { query: "select * from firms where name = 'Initech'" },
      "[{'name': 'Initech', 'phone': None}]",
    ),
  ],
  [
    "When is invoice INV-9 due?",
    step(
      "search_invoices",
      { q: "INV-9" },
      "Found 1 invoice.\n\nInvoice: INV-9\nDue date:\nAmount: 40",
    ),
  ],
])("finds the data missing: %s (%#)", (ask, call) => {
  expect(ruleOn(ask, [call])).toMatchObject({ result: "missing_data", rule: "blank_field" });
});

it.each([
  ["Does sales_daily have an owner?", describeAsset(asset({ owner: null }))],
  ["What tags does sales_daily have?", describeAsset(asset({ tags: [] }))],
  ["Who owns sales_daily?", describeAsset(asset({ description: "" }))],
  ["Who owns sales_daily?", describeAsset(asset({ owner: "[REDACTED]" }))],
  [
    "Who owns sales_daily?",
    describeAsset({ results: [asset({ owner: "" }), asset({ owner: "Li" })] }),
  ],
  ["Who owns sales_daily?", describeAsset(asset({ owner: null, owner_team: "Finance" }))],
  [
    "What does sales_daily mean?",
    describeAsset(asset({ description: "", readme: "Sales by day." })),
  ],
  [
    "When was PAY-12 closed?",
    step("get_issue", { key: "PAY-12" }, { key: "PAY-12", closed_at: null }),
  ],
  [
    "Who is PAY-12 assigned to?",
    step("get_issue", { key: "PAY-12" }, { key: "PAY-12", assignee: null }),
  ],
  [
    "What's the discount on order A-1009?",
    step("get_order", { id: "A-1009" }, { id: "A-1009", discount: null }),
  ],
  [
    "What's the tracking number of A-1009?",
    step("get_order", { id: "A-1009" }, { id: "A-1009", status: "pending", tracking_number: null }),
  ],
])("does not fail a blank that may be the answer, or is made up for: %s (%#)", (ask, call) => {
  expect(ruleOn(ask, [call]).result).not.toBe("missing_data");
});

it("passes when only a field that nobody asked for is blank", () => {
  const call = describeAsset(asset({ description: "", owner: "Li" }));
  expect(ruleOn("Who owns sales_daily?", [call]).result).toBe("resolved");
  expect(ruleOn("Does sales_daily exist?", [call]).result).toBe("resolved");
});

it("abstains when a later call may have brought the answer", () => {
  const wiki = step("search_wiki", { q: "sales" }, "Daily sales, after refunds, by store.");
  const steps = [describeAsset(asset({ description: "" })), wiki];
  expect(ruleOn("What does sales_daily mean?", steps).result).toBeNull();
});
