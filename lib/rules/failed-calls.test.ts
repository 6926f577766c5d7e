import { describe, expect, it } from "vitest";
import { failed, ruleOn, step } from "@/test/rulings";

const ASK = "What is the status of order A-1009?";
const sent = { id: "A-1009" };
const failure = (text: string, status = 200) => failed("get_order", sent, text, { status });
const lookAround = step("search_assets", { query: "sales_daily" }, [
  { name: "sales_daily", type: "table" },
]);

describe("the server's fault", () => {
  it.each([
    [[failure("Bad gateway", 502)], true],
    [[failure("Slow down", 429), failure("Slow down", 429)], true],
    [[step("get_order", sent, "Error: request timed out after 30s")], true],
    [[step("get_order", sent, { error: "connect ECONNREFUSED" })], true],
    [
      [
        step("get_order", sent, null, {
          shape: { rowCount: null, bytes: null, errorType: "timeout" },
        }),
      ],
      true,
    ],
    [[failure("Missing required parameter: id"), failure("Service unavailable")], true],
    [[failure("TypeError: Cannot read properties of undefined")], false],
    [[failure("division by zero")], false],
    [[failure("Error: the access token has been revoked")], false],
    [[step("get_order", sent, { success: false, reason: "Index is rebuilding" })], false],
  ])("is a tool fault (%#)", (steps, infra) => {
    expect(ruleOn(ASK, steps)).toMatchObject({ result: "tool_fault", rule: "server_fault", infra });
  });

  it("holds in any language, and for a write", () => {
    for (const ask of ["Wo ist meine Bestellung A-1009?", "Cancel order A-1009"]) {
      expect(ruleOn(ask, [failure("Bad gateway", 502)]).result).toBe("tool_fault");
    }
  });

  it("holds when the one tool that was needed never answered", () => {
    const lineage = step("get_lineage", { name: "sales_daily" }, "Timed out", { status: 504 });
    const steps = [lookAround, lineage, lineage];
    expect(ruleOn("Show the lineage of sales_daily", steps).result).toBe("tool_fault");
    expect(ruleOn("Find sales_daily", steps).result).toBeNull();
  });

  it.each([
    [[failure("403 Forbidden", 403)]],
    [[failure("Order not found", 500)]],
    [[failure("A shipped order cannot be cancelled", 500)]],
    [[failure("Order is on hold", 500)]],
    [[failure("Cancelled by the user")]],
    [[failure("The user doesn't want to proceed with this tool use.")]],
    [[failure("Order not found"), failure("Bad gateway", 502)]],
    [[failure("Bad gateway", 502), step("get_order", sent, [])]],
    [[failure("Invalid order id")]],
    [[failure("Please provide a numeric reference")]],
    [[failure("Ambiguous: 3 matches were returned, pick one")]],
    [[failure("Dates in the future have no figures")]],
    [[step("get_order", sent, { id: "A-1009", status: "Dienst nicht verfügbar" })]],
    [[step("get_order", sent, { id: "A-1009", status: "UPSTREAM_DOWN" })]],
    [[step("get_order", sent, { id: "A-1009", status: "busy", retry_after: 30 })]],
    [[failure("A-1009 belongs to another shop")]],
    [[failure("You do not have permission to see this order")]],
    [[failure("Invalid state: the order must be paid first")]],
  ])("is not plain (%#)", (steps) => {
    expect(ruleOn(ASK, steps).result).toBeNull();
  });

  it.each([
    failed("get_setting", { name: "timeout" }, "Setting 'timeout' not found"),
    failed("get_table", { name: "rate_limits" }, "No such table: rate_limits"),
    step("search_docs", { q: "TypeError" }, "TypeError: raised for a value of the wrong type"),
  ])("is not a name that sounds like a failure: $arguments", (call) => {
    expect(ruleOn("Look it up", [call]).result).toBeNull();
  });

  it("is not a record of something else that failed", () => {
    const job = { id: "job-7", status: "failed", error: "Connection refused" };
    const log = "Error: connection refused\n  at connect (db.js:4)";
    expect(
      ruleOn("Why did job-7 fail?", [step("get_job", { id: "job-7" }, job)]).result,
    ).toBeNull();
    expect(
      ruleOn("Show the logs of job-7", [step("get_logs", { id: "job-7" }, log)]).result,
    ).not.toBe("tool_fault");
    const status = step(
      "get_job_status",
      { id: "job-7" },
      { status: "failed", reason: "Timed out" },
    );
    expect(ruleOn("Did job-7 succeed?", [status]).result).not.toBe("tool_fault");
  });
});

describe("bad arguments", () => {
  const inputSchema = {
    type: "object",
    required: ["guid", "user_query"],
    properties: {
      guid: { type: "string", pattern: "^(a+)+$" },
      direction: { enum: ["UP", "DOWN"] },
    },
  };
  const tools = [{ name: "search_assets" }, { name: "get_lineage", inputSchema }];
  const rejected = failed("get_lineage", { guid: "t-9", direction: "upstream" }, "Request failed");

  it.each([
    "Input validation error: 'id' is a required property",
    "MCP error -32602: Invalid arguments for tool get_order",
    "1 validation error for get_orderArguments\nid\n  Field required",
    "limit must be an integer",
    'syntax error at or near "FORM"',
  ])("takes the server's word: %s", (text) => {
    expect(ruleOn(ASK, [failure(text)])).toMatchObject({
      result: "bad_arguments",
      rule: "rejected_arguments",
    });
  });

  it.each([
    "Show the lineage of sales_daily",
    "What is upstream of sales_daily?",
    "Where does sales_daily come from?",
    "Which dashboards depend on sales_daily?",
    "What breaks if I change sales_daily?",
  ])("names the breach, though a search worked first: %s", (ask) => {
    const ruling = ruleOn(ask, [lookAround, rejected, rejected], { tools });
    expect(ruling).toMatchObject({ result: "bad_arguments", rule: "broken_schema" });
    expect(ruling.evidence[0]).toMatchObject({
      callId: "c3",
      part: "arguments",
      quote: "upstream",
    });
  });

  it("counts an empty answer to arguments that break the schema", () => {
    const empty = step("get_lineage", { name: "sales_daily" }, []);
    expect(ruleOn("Trace sales_daily", [empty], { tools }).reason).toContain("“guid” is missing");
  });

  it("never runs a catalogue's pattern", () => {
    const empty = step("get_lineage", { guid: `${"a".repeat(60)}!` }, []);
    expect(ruleOn("Trace sales_daily", [empty], { tools }).rule).toBe("empty_result");
  });

  it.each([
    ["were mended", "Trace sales_daily", [rejected, step("get_lineage", { guid: "t-9" }, [])]],
    ["were to a tool that was not needed", "Find sales_daily", [lookAround, rejected]],
    ["were answered anyway", "Trace sales_daily", [step("get_lineage", { name: "x" }, ["orders"])]],
  ])("does not fail arguments that %s", (_, ask, steps) => {
    expect(ruleOn(ask, steps, { tools }).result).not.toBe("bad_arguments");
  });
});

describe("an unknown tool", () => {
  it.each([
    "Unknown tool: get_order",
    "MCP error -32602: Tool get_order not found",
    "Method not found",
  ])("is misrouted: %s", (text) =>
    expect(ruleOn(ASK, [failure(text)]).result).toBe("misrouted_tool"),
  );

  it.each([
    ["fetch_order", "misrouted_tool"],
    ["list_orders", "misrouted_tool"],
    ["cancel_order", "capability_gap"],
    ["get_invoice", "capability_gap"],
  ])("beside a server's %s is %s", (name, result) => {
    const tools = [{ name, inputSchema: { type: "object" } }];
    expect(ruleOn(ASK, [failure("Unknown tool: get_order")], { tools }).result).toBe(result);
  });

  it("is no failure when another tool gave something", () => {
    const other = step("list_orders", {}, "A few orders are on their way.");
    expect(ruleOn(ASK, [other, failure("Unknown tool: get_order")]).result).toBeNull();
  });
});
