import { describe, expect, it } from "vitest";
import type { Json } from "@/lib/util/json";
import { failed, ruleOn, step } from "@/test/rulings";

type Row = [ask: string, tool: string, sent: Json, response: Json];

const table = { name: "sales_daily", type: "table", description: "Sales by day.", owner: "Imani" };
const hits = { results: [table] };
const search = ["search_assets", { query: "sales_daily" }] as const;
const ticket = {
  key: "PAY-12",
  fields: { summary: "Refunds fail", status: { name: "Done" }, assignee: { displayName: "Li" } },
};
const issue = ["jira_get_issue", { issue_key: "PAY-12" }] as const;
const pull = {
  number: 41,
  title: "Add retries",
  state: "open",
  merged: false,
  user: { login: "li" },
  comments: 3,
};
const getPull = ["get_pull_request", { owner: "acme", repo: "web", number: 41 }] as const;
const order = {
  order_id: "A-1009",
  customer_id: "C-77",
  status: "shipped",
  total: 42.5,
  tracking_number: "1Z9",
};
const getOrder = ["get_order", { order_id: "A-1009" }] as const;
const contact = {
  first_name: "Ana",
  last_name: "Ruiz",
  email: "ana@example.com",
  company: "Initech",
};
const findContact = ["search_contacts", { query: "Ana Ruiz" }] as const;
const readFile = ["read_file", { path: "docs/setup.md" }] as const;

describe("passes a look-up whose answer is in the response", () => {
  it.each<Row>([
    ["Is there a table called sales_daily?", ...search, hits],
    ["do we have sales_daily", ...search, hits],
    ["Can you check whether sales_daily exists in the catalog?", ...search, hits],
    [
      "Where can I find the sales_daily table?",
      ...search,
      { results: [{ ...table, path: "mart/sales" }] },
    ],
    ["Who owns sales_daily?", ...search, hits],
    ["Who's responsible for the sales_daily table?", ...search, hits],
    ["What does sales_daily mean?", ...search, hits],
    ["What is the sales_daily table used for?", ...search, hits],
    ["Tell me about sales_daily", ...search, hits],
    ["I need to understand the sales_daily table", ...search, hits],
    ["The user wants to know who owns sales_daily", ...search, hits],
    ["Find sales_daily and tell me who owns it", ...search, hits],
    ["Find sales_daily", ...search, "Found 1 result:\n- sales_daily (table): Sales by day."],
    ["Find sales_daily", ...search, "| name | type |\n|---|---|\n| sales_daily | table |"],
    ["Find sales_daily", ...search, { matches: [{ qualifiedName: "prod.mart.SALES_DAILY" }] }],
    ["Find the sales daily table", "search", { q: "sales daily" }, hits],
    [
      "What columns does sales_daily have?",
      "describe_table",
      { table: "sales_daily" },
      { columns: [{ name: "day" }] },
    ],
    [
      "Show the lineage of sales_daily",
      "get_lineage",
      { asset: "sales_daily" },
      { upstream: ["orders"] },
    ],
    [
      "What's upstream of sales_daily?",
      "get_lineage",
      { asset: "sales_daily" },
      { upstream: ["orders"] },
    ],
    [
      "What depends on sales_daily?",
      "get_lineage",
      { asset: "sales_daily" },
      { downstream: ["kpis"] },
    ],
    ["What feeds sales_daily?", "get_lineage", { asset: "sales_daily" }, { upstream: ["orders"] }],
    ["How many rows does sales_daily have?", ...search, { results: [{ ...table, row_count: 90 }] }],
    ["What's the status of PAY-12?", ...issue, ticket],
    ["Who is PAY-12 assigned to?", ...issue, ticket],
    ["Is PAY-12 done?", ...issue, ticket],
    ["Has PR #41 in acme/web been merged?", ...getPull, pull],
    ["Who opened pull request 41 in acme/web?", ...getPull, pull],
    ["Open PR 41 in acme/web and report its title and author", ...getPull, pull],
    ["Look up order A-1009", ...getOrder, order],
    ["What is the tracking number for my order A-1009?", ...getOrder, order],
    ["How much was order A-1009?", ...getOrder, order],
    ["Get me Ana Ruiz's email address", ...findContact, [contact]],
    ["What company is Ana Ruiz at?", ...findContact, [contact]],
    [
      "What's the weather in Lisbon?",
      "get_weather",
      { city: "Lisbon" },
      { temperature: 19, sky: "clear" },
    ],
    [
      "What is the current price of AAPL?",
      "get_quote",
      { symbol: "AAPL" },
      { symbol: "AAPL", price: 231.1 },
    ],
    [
      "Read docs/setup.md",
      ...readFile,
      { path: "docs/setup.md", content: "# Setup\n\nInstall the tools." },
    ],
    [
      "What's in docs/setup.md?",
      ...readFile,
      { path: "docs/setup.md", content: "# Setup\n\nRun it." },
    ],
    [
      "What is the status of order A-1009?",
      "run_sql",
      { sql: "select * from orders where id = 'A-1009'" },
      { columns: ["id", "status"], rows: [["A-1009", "shipped"]] },
    ],
    [
      "Is there a channel named incidents?",
      "list_channels",
      {},
      { channels: [{ name: "incidents" }] },
    ],
    ["Find sales_daily", "list_tables", {}, "refunds\nsales_daily"],
    [
      "How is churn rate defined?",
      "get_term",
      { name: "churn rate" },
      { name: "Churn Rate", definition: "Lost." },
    ],
    [
      "Describe the sales_daily table",
      "describe_table",
      { table: "sales_daily" },
      [{ column_name: "day" }],
    ],
    ["Get the details of order A-1009", ...getOrder, { ...order, total: 3 }],
  ])("%s (%s)", (ask, ...call) => {
    expect(ruleOn(ask, [step(...call)])).toMatchObject({ result: "resolved", rule: "named_hit" });
  });
});

describe("decides nothing when the response only seems to answer", () => {
  it.each<Row>([
    ["Find sales_daily", ...search, { query: "sales_daily", results: [{ name: "refunds" }] }],
    ["Find sales_daily", ...search, { results: [{ name: "sales_daily_v2" }] }],
    [
      "Find sales_daily",
      ...search,
      { results: [{ name: "kpis", description: "From sales_daily" }] },
    ],
    ["Find sales_daily", ...search, "Searching for sales_daily..."],
    ["Find sales_daily", ...search, "Did you mean sales_daily?"],
    ["Find sales_daily", ...search, "Query: sales_daily\nResults: 0"],
    ["Find sales_daily", ...search, "sales_daily is missing from the index"],
    ["Find sales_daily", ...search, "The sales_daily table has been deleted."],
    ["Find sales_daily", ...search, { name: "sales_daily", status: "not_found" }],
    ["Find sales_daily", ...search, { name: "sales_daily", status: "queued", job_id: "j1" }],
    ["Find sales_daily", ...search, { name: "sales_daily", result: null }],
    [
      "Find sales_daily",
      ...search,
      { recent_searches: ["sales_daily"], items: [{ name: "kpis" }] },
    ],
    ["Find sales_daily", ...search, { results: [{ ...table, deleted: true }] }],
    [
      "Describe sales_daily",
      "get_asset",
      { name: "sales_daily" },
      { name: "sales_daily", note: "You lack permission to view this asset" },
    ],
    [
      "Describe sales_daily",
      "get_asset",
      { name: "sales_daily" },
      "Request for sales_daily accepted. Poll for the result.",
    ],
    ["Find the sales_daily dashboard", ...search, hits],
    ["Find sales_daily in production", ...search, { results: [{ ...table, schema: "staging" }] }],
    ["Find tables like sales_daily", ...search, hits],
    ["Find an alternative to sales_daily", ...search, hits],
    ["Find everything except sales_daily", ...search, hits],
    ["What is in sales_daily that should not be?", ...search, hits],
    ["Why is sales_daily empty?", ...search, hits],
    ["Who uses sales_daily?", ...search, hits],
    ["Who is on sales_daily?", ...search, hits],
    ["Who owned sales_daily before?", ...search, hits],
    ["Who should own sales_daily?", ...search, hits],
    ["Is sales_daily up?", ...search, hits],
    ["Is sales_daily ok?", ...search, hits],
    ["How do I get to sales_daily?", ...search, hits],
    ["What does the margin column in sales_daily mean?", ...search, hits],
    ["What does net_margin in sales_daily mean?", ...search, { ...table, columns: ["net_margin"] }],
    ["Who owns sales_daily and refunds?", ...search, hits],
    [
      "What depends on sales_daily?",
      "get_lineage",
      { asset: "sales_daily" },
      { upstream: ["orders"] },
    ],
    [
      "Show the lineage of sales_daily",
      "get_lineage",
      { asset: "sales_daily" },
      { asset: "sales_daily", depth: 2, nodes: [] },
    ],
    ["Show the comments on PR 41 in acme/web", ...getPull, pull],
    ["Who merged PR 41 in acme/web?", ...getPull, pull],
    ["Show PR 41 in acme/api", ...getPull, pull],
    ["When will order A-1009 arrive?", ...getOrder, { ...order, created_at: "2026-01-02" }],
    ["When is order A-1009 due?", ...getOrder, { ...order, created_at: "2026-01-02" }],
    ["Look up customer C-77", ...getOrder, order],
    ["What's the status of PAY-13?", ...issue, ticket],
    ["What's the status of PAY-13?", "jira_get_issue", { issue_key: "PAY-13" }, ticket],
    ["What is Ana Ruiz's phone number?", ...findContact, [contact]],
    ["What is Ana Ruiz's manager's email?", ...findContact, [contact]],
    ["What's the email of Ana Ruiz at Globex?", ...findContact, [contact]],
    [
      "What's the weather in Lisbon tomorrow?",
      "get_weather",
      { city: "Lisbon" },
      { temperature: 19 },
    ],
    ["What will the weather be in Lisbon?", "get_weather", { city: "Lisbon" }, { temperature: 19 }],
    [
      "What's the weather in Lisbon?",
      "get_weather",
      { city: "Lisbon" },
      { city: "Porto", temperature: 19 },
    ],
    [
      "What was the price of AAPL in 2019?",
      "get_quote",
      { symbol: "AAPL" },
      { symbol: "AAPL", price: 231.1 },
    ],
    ["Read docs/setup.md", ...readFile, "This tool is deprecated. Use read_text_file."],
    ["Read docs/setup.md", ...readFile, "# Setup\n\nInstall the tools [output truncated]"],
    ["Read docs/setup.md", "search_files", { pattern: "setup" }, ["docs/setup.md"]],
    ["Download docs/setup.md", "search_files", { pattern: "setup" }, ["docs/setup.md"]],
    [
      "Show order A-1009",
      "cancel_order",
      { order_id: "A-1009" },
      { ...order, status: "cancelled" },
    ],
    ["Find sales_daily", ...search, "sales_daily"],
    ["Find sales_daily", ...search, "# sales_daily\n\nNothing here yet"],
    ["Find sales_daily", ...search, "Name: sales_daily\nFound: false"],
    ["Find sales_daily", ...search, { term: "sales_daily", took: 3, items: [{ name: "kpis" }] }],
    ["Find sales_daily", ...search, { unknown: ["sales_daily"], known: ["kpis"] }],
    ["Find sales_daily", ...search, [{ name: "kpis", columns: [{ name: "sales_daily" }] }]],
    ["Who owns sales_daily?", ...search, [table, { ...table, owner: "Li" }]],
    ["Who owns sales_daily?", ...search, [{ ...table, owner: "***" }]],
    ["What does sales_daily mean?", ...search, [{ ...table, description: "sales_daily" }]],
    ["Show me orders", "search", { q: "orders" }, [{ ...table, name: "orders" }]],
    ["Find my orders", "search", { q: "orders" }, [{ ...table, name: "orders" }]],
    ["What's in sales_daily?", ...search, hits],
    [
      "Show issue 12",
      "list_issues",
      {},
      [{ number: 13, milestone: { number: 12, state: "open" } }],
    ],
    ["What was the status of PAY-12?", ...issue, ticket],
    ["Where is order A-1009?", ...getOrder, { ...order, address: "1 High Street" }],
    ["Look up order A-1009", ...getOrder, "Please sign in to view order A-1009"],
    ["Look up order A-1009", ...getOrder, "Fetching order A-1009..."],
    ["Look up order A-1009", ...getOrder, { order_id: "A-1009", errors: ["Not yours"] }],
    ["Look up order A-1009", ...getOrder, { plan: "free", remaining: 3 }],
    ["Look up order A-1009", ...getOrder, "Bestellung A-1009 ist gerade nicht abrufbar"],
    ["Look up order A-1009", ...getOrder, { order_id: "A-1009", mensaje: "Servicio caído" }],
    ["Look up order A-1009", ...getOrder, { ...order, message: "Daten sind veraltet" }],
    ["Look up order A-1009", ...getOrder, { ...order, total: "NaN" }],
    ["Look up order A-1009", ...getOrder, { order_id: "A-1009" }],
    [
      "Who is PAY-12 assigned to?",
      ...issue,
      "Key: PAY-12\nAssignee: [object Object]\nStatus: Open",
    ],
    [
      "Who is PAY-12 assigned to?",
      ...issue,
      { key: "PAY-12", assignee: "<User object at 0x7f3a>" },
    ],
    ["Read docs/setup.md", ...readFile, "Anmeldung erforderlich.\nBitte melden Sie sich an."],
    ["Read docs/setup.md", ...readFile, { path: "docs/setup.md", size: 90, author: "Li" }],
    [
      "Read docs/setup.md",
      ...readFile,
      { path: "docs/setup.md", content: "<html><body><div></div></body></html>" },
    ],
    [
      "Show the comments on PAY-12",
      ...issue,
      { key: "PAY-12", comments: [{ body: "Hi" }], next_cursor: "b" },
    ],
    [
      "Show the comments on PAY-12",
      ...issue,
      { key: "PAY-12", comments: [{ body: "Hi", issue: "PAY-3" }] },
    ],
    ["Look up order A-1009", "get_order_policy", { order_id: "A-1009" }, { returns: "30 days" }],
  ])("%s (%s, %j, %j)", (ask, ...call) => {
    expect(ruleOn(ask, [step(...call)]).result).toBeNull();
  });
});

describe("over several calls", () => {
  const found = step(...search, hits);

  it.each([
    ["a timeout", step(...search, "upstream timed out", { status: 504 })],
    ["rejected arguments", failed("search_assets", { q: 1 }, "Missing required argument: query")],
    ["an empty search", step("search_assets", { query: "daily sales" }, [])],
    ["an unknown tool", failed("find_table", {}, "Unknown tool: find_table")],
  ])("is a recovery after %s", (_, setback) => {
    expect(ruleOn("Who owns sales_daily?", [setback, found]).result).toBe(
      "resolved_after_recovery",
    );
  });

  it("follows an id from a search into a read", () => {
    const steps = [
      step(...search, [{ id: "t-9", name: "sales_daily" }]),
      step("get_asset", { id: "t-9" }, { owner: "Imani" }),
    ];
    expect(ruleOn("Who owns sales_daily?", steps).result).toBe("resolved");
  });

  it("answers a follow-up about the same thing", () => {
    const followUp = (ask: string) => ruleOn("Find sales_daily", [found, { ...found, ask }]);
    expect(followUp("Who owns it?").result).toBe("resolved");
    expect(followUp("How fresh is it?").result).toBeNull();
  });

  it("does not pass when the agent went on and got nothing", () => {
    const more = step("get_columns", { table: "sales_daily" }, "Bad gateway", { status: 502 });
    expect(ruleOn("Describe sales_daily", [found, more]).result).toBeNull();
  });

  it("quotes the name and the answer as its evidence", () => {
    expect(ruleOn("Who owns sales_daily?", [found]).evidence).toMatchObject([
      { callId: "c1", part: "response", quote: "sales_daily" },
      { callId: "c1", part: "response", quote: "Imani" },
    ]);
  });
});
