import { describe, expect, test } from "vitest";
import { AS_WRITTEN, type Reading } from "@/lib/model/intake";
import { previewFile } from "@/lib/readers/preview";
import { readCalls } from "@/lib/readers/read-calls";
import { callOf, lineagesOf } from "@/lib/readers/spans/lineage";
import { gather, jsonLines } from "@/test/reading";

async function callsIn(text: string, settings?: Partial<Reading>) {
  const { calls, entries, rejections } = await gather(readCalls([Buffer.from(text)], settings));
  expect(rejections).toEqual([]);
  const spans = entries.flatMap((entry) => ("span" in entry ? entry.span : []));
  return [...calls, ...lineagesOf(spans).map(callOf)];
}

const read = async (fields: object, settings?: Partial<Reading>) =>
  (await callsIn(jsonLines([{ tool: "t", ...fields }]), settings))[0];
const statusesIn = async (text: string, settings?: Partial<Reading>) =>
  (await callsIn(text, settings)).map(({ status }) => status);

describe("a status", () => {
  test.each([
    ...["completed", "Succeeded", "TRUE", true, "STATUS_CODE_OK", "no_error", { code: "OK" }].map(
      (word) => [word, "ok", null],
    ),
    ...["FALSE", false, "Failed", "not ok", "unsuccessful", -32602].map((word) => [
      word,
      "error",
      null,
    ]),
    ...["cancelled", "Canceled", "aborted", "input_required", "AbortError", -32042].map((word) => [
      word,
      "cancelled",
      null,
    ]),
    ...["timeout", "tool_error", "rate_limited", "unknown_tool", "not_found"].map((word) => [
      word,
      "error",
      word,
    ]),
    ["Timed Out", "error", "timed_out"],
    ["completed with errors", "error", "completed_with_errors"],
    ["completed, 0 errors", "ok", null],
    ["error: no route to host", "error", null],
    ["HTTP 503", 503, null],
    ["404: Not Found", 404, null],
    [499, 499, null],
    ["n/a", null, null],
  ])("of %j is %j", async (word, status, errorType) => {
    const call = await read({ status: word });
    expect([call.status, call.shape?.errorType ?? null]).toEqual([status, errorType]);
  });

  test.each(["partial", "not cancelled", "not completed", "ok after timeout", "constructor", 0, 1])(
    "of %j is unknown, and kept as metadata",
    async (word) => {
      expect(await read({ status: word })).toMatchObject({
        status: null,
        metadata: { status_as_sent: word },
      });
    },
  );

  test("does not replace the record's error type, or put a sentence in its place", async () => {
    expect((await read({ status: "timeout", error_type: "slow" })).shape.errorType).toBe("slow");
    const sentence = "Error: access denied for kim@example.com";
    expect(await read({ status: sentence })).toMatchObject({
      status: "error",
      shape: null,
      metadata: { status_as_sent: sentence },
    });
  });

  test("means what a person says, unless it is the native format's own", async () => {
    const statusWords = { partial: "error", "0": "ok", true: "error", ok: "error" } as const;
    const sheet = "tool,status\nt,Partial\nt,0\nt,TRUE\nt,ok";
    expect(await statusesIn(sheet, { statusWords })).toEqual(["error", "ok", "error", "ok"]);
  });
});

describe("a flag", () => {
  test.each([
    [{ isError: true }, "error"],
    [{ is_error: false }, "ok"],
    [{ success: false }, "error"],
    [{ "Has Error": "yes" }, "error"],
    [{ ok: 1 }, "ok"],
    [{ success: true, is_error: true }, "error"],
    [{ status: 200, is_error: true }, "error"],
    [{ status: "completed", success: false }, "error"],
    [{ status: 500, success: true }, 500],
    [{ status: "cancelled", is_error: true }, "cancelled"],
    [{ aborted: true, is_error: true }, "cancelled"],
    [{ status: 200, cancelled: true }, 200],
    [{ timed_out: false, timeout: 1, success: "mostly" }, null],
  ])("%j gives %j", async (fields, status) => {
    expect((await read(fields)).status).toBe(status);
  });

  test.each([
    ["Success", ["ok", "error"]],
    ["Failed?", ["error", "ok"]],
    ["IS ERROR", ["error", "ok"]],
    ["Error", ["error", "ok"]],
    ["Status", ["ok", "error"]],
  ])("in a column named %s has that column's polarity", async (column, pair) => {
    const cells = ["TRUE", "FALSE", "yes", "No", "WAHR", "FALSCH"];
    const calls = await callsIn(`Tool,${column}\n${cells.map((cell) => `t,${cell}\n`).join("")}`);
    expect(calls.map(({ status }) => status)).toEqual([...pair, ...pair, ...pair]);
    expect(calls.filter(({ error }) => error !== null)).toEqual([]);
  });

  test.each(["status", "error"])("keeps its polarity when it is mapped to %s", async (field) => {
    const log = jsonLines([1, 0].map((failed) => ({ tool: "t", run: { failed } })));
    expect(await statusesIn(log, { mapping: { [field]: "run.failed" } })).toEqual(["error", "ok"]);
  });
});

test("a bare NaN costs nothing, in a record, a cell or arguments given as text", async () => {
  const [line] = await callsIn(
    '{"tool": "t", "error": NaN, "duration_ms": NaN, "response": {"a": -Infinity, "b": "NaN"}}',
  );
  expect(line).toMatchObject({ error: null, durationMs: null, response: { a: null, b: "NaN" } });
  const [row] = await callsIn('tool,arguments\nt,"{""user_query"": ""Find it"", ""max"": NaN}"');
  expect(row).toMatchObject({ ask: "Find it", arguments: { max: null } });
});

describe("a mapping", () => {
  test.each([
    ["fills what is missing", { client: "cursor" }, "client", "cursor"],
    ["loses to the record's own field", { client: "cursor", Customer: "acme" }, "client", "acme"],
    [
      "that borrows a field loses to a usual name",
      { client: "c", tenant: "acme" },
      "client",
      "acme",
    ],
    ["beats a usual name otherwise", { org: "Acme", tenant: "t-1" }, "org", "Acme"],
    ["may reach into the field", { customer: { name: "acme" } }, "customer.name", "acme"],
  ])("%s", async (_, fields, path, customer) => {
    expect((await read(fields, { mapping: { customer: path } })).customer).toBe(customer);
  });

  test("loses to the record's own timestamp", async () => {
    const fields = { timestamp: "2026-03-01T10:00:00Z", logged: "2026-03-02T10:00:00Z" };
    const { timestamp } = await read(fields, { mapping: { timestamp: "logged" } });
    expect(timestamp).toEqual(new Date(fields.timestamp));
  });

  test("beats an own field that is something else", async () => {
    const sheet = "Tool,Status,HTTP\nt,shipped,500";
    expect(await statusesIn(sheet, { mapping: { status: "HTTP" } })).toEqual([500]);
  });
});

describe("a time", () => {
  const NEW_YORK = "America/New_York";
  const timeOf = async (timestamp: unknown, settings: Partial<Reading>) =>
    (await read({ timestamp }, settings)).timestamp.toISOString().slice(0, 16);

  test.each([
    ["2026-11-03 02:00", "2026-11-03T07:00"],
    ["2026-07-03T02:00:00", "2026-07-03T06:00"],
    ["11/13/2026 9:05 PM", "2026-11-14T02:05"],
    ["Nov 13, 2026 9:05 AM", "2026-11-13T14:05"],
    ["46339.5", "2026-11-13T17:00"],
    ["2026-11-01 01:30", "2026-11-01T05:30"],
    ["2026-11-01 02:30", "2026-11-01T07:30"],
    ["2026-03-08 02:30", "2026-03-08T07:30"],
    ["2026-03-08 03:30", "2026-03-08T07:30"],
    ["2026-11-03T02:00:00Z", "2026-11-03T02:00"],
    ["2026-11-03 02:00+01:00", "2026-11-03T01:00"],
    ["Nov 13, 2026 9:05 GMT", "2026-11-13T09:05"],
    [1793697243, "2026-11-03T09:14"],
  ])("of %s, in a file from New York, is %s", async (written, utc) => {
    expect(await timeOf(written, { fileTimeZone: NEW_YORK })).toBe(utc);
  });

  test.each(["2026-11-13", "13.11.2026", "Nov 13, 2026", 46339])(
    "of %s alone stays on that day in the project",
    async (day) => {
      expect(await timeOf(day, { projectTimeZone: NEW_YORK })).toBe("2026-11-13T05:00");
      expect(await timeOf(day, { projectTimeZone: NEW_YORK, fileTimeZone: "UTC" })).toBe(
        "2026-11-13T05:00",
      );
    },
  );

  const preview = (text: string, choices = []) =>
    previewFile(
      { head: Buffer.from(text), isWhole: true, laterStatuses: [] },
      { ...AS_WRITTEN, projectTimeZone: NEW_YORK },
      choices,
    );

  test("under an unknown name is asked about, with its zone", async () => {
    expect(await preview("Tool,Result,Order,When\nt,ok,1793697243,2026-11-03 02:00")).toMatchObject(
      {
        asksTime: true,
        asksZone: true,
        settings: { mapping: { timestamp: "When" }, fileTimeZone: NEW_YORK },
        calls: [{ timestamp: "2026-11-03T02:00:00-05:00" }],
        warnings: [],
      },
    );
  });

  test("is not guessed among several, and a file without one says so", async () => {
    const noTime = [expect.stringContaining("have no time")];
    expect(await preview("Tool,Result,When,Due\nt,ok,2026-11-03,2026-12-01")).toMatchObject({
      asksTime: true,
      choices: [],
      warnings: noTime,
    });
    expect(await preview("Tool,Result,Note\nt,ok,See the orders of March 2026")).toMatchObject({
      asksTime: false,
      warnings: noTime,
    });
  });
});

test("a file whose responses are under an unknown name says so, until it is mapped", async () => {
  const head = Buffer.from("Tool,Timestamp,Reply\nt,2026-11-03T02:00:00Z,No rows");
  const warningsWith = async (choices) =>
    (
      await previewFile(
        { head, isWhole: true, laterStatuses: [] },
        { ...AS_WRITTEN, projectTimeZone: "UTC" },
        choices,
      )
    ).warnings;
  expect(await warningsWith([])).toEqual([expect.stringContaining("No call has a response")]);
  expect(await warningsWith([{ setting: "mapping", name: "response", value: "Reply" }])).toEqual(
    [],
  );
});

describe("LangChain's messages in a Langfuse export", () => {
  const serialised = (name: string, kwargs: object) => ({
    lc: 1,
    type: "constructor",
    id: ["langchain_core", "messages", name],
    kwargs,
  });
  const trace = async (input: unknown, output: unknown, args: unknown = { name: "Kim" }) =>
    (
      await callsIn(
        jsonLines([
          { id: "a", traceId: "t", type: "CHAIN", input },
          {
            id: "b",
            traceId: "t",
            parentObservationId: "a",
            type: "TOOL",
            name: "find",
            input: args,
            output,
          },
        ]),
      )
    )[0];
  const human = { type: "human", content: "Find Kim" };

  test.each([
    ["flat", { messages: [{ ...human, content: "Hello" }, human, { type: "ai", content: "Yes" }] }],
    ["as text", JSON.stringify({ messages: [human] })],
    ["in blocks", [{ type: "human", content: [{ type: "text", text: "Find Kim" }] }]],
    ["stored", [{ type: "human", data: human }]],
    ["serialised", { messages: [serialised("HumanMessage", { content: "Find Kim" })] }],
    ["for a chat model", { messages: [[human]] }],
    ["as a pair", { messages: [["user", "Find Kim"]] }],
  ])("give the ask when they are %s", async (_, input) => {
    expect((await trace(input, "found")).ask).toBe("Find Kim");
  });

  const failed = { content: "It broke", tool_call_id: "c", status: "error" };
  test.each([
    [{ type: "tool", ...failed, artifact: null }, "error"],
    [serialised("ToolMessage", failed), "error"],
    [JSON.stringify({ type: "tool", ...failed, status: "success" }), "ok"],
  ])("give a tool's answer and its status (%#)", async (output, status) => {
    expect(await trace(null, output)).toMatchObject({ response: "It broke", status });
  });

  test("keep an artifact, and unwrap a whole tool call", async () => {
    const output = { type: "tool", ...failed, artifact: { rows: 0 } };
    expect(
      await trace(null, output, { type: "tool_call", name: "find", args: { q: 1 } }),
    ).toMatchObject({
      arguments: { q: 1 },
      response: { content: [{ type: "text", text: "It broke" }], artifact: { rows: 0 } },
    });
  });

  test("are read from a sheet whose headings are in capitals", async () => {
    const sheet = `ID,TRACEID,PARENTOBSERVATIONID,TYPE,NAME,INPUT
a,t,,CHAIN,agent,"[{""type"": ""human"", ""content"": ""Find Kim""}]"
b,t,a,TOOL,find,`;
    expect(await callsIn(sheet)).toMatchObject([{ tool: "find", ask: "Find Kim" }]);
  });

  test("are not seen in a record that only has a type", async () => {
    const output = { type: "tool", content: "A hammer" };
    expect((await trace(null, output)).response).toEqual(output);
  });
});
