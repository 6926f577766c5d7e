import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { UserError } from "@/lib/util/errors";
import { gather, inPieces } from "@/test/reading";
import { aSpan, otlpRequest } from "@/test/spans";
import { readCalls } from "./read-calls";

const read = (content: string | Uint8Array, settings?) =>
  gather(readCalls([Buffer.from(content)], settings));

const CLEAN =
  'tool,customer,timestamp,duration_ms,arguments\nsearch,Müller,2026-11-13T09:05:00Z,1.5,"{""q"": ""a, b""}"\n';
const CALL = {
  tool: "search",
  customer: "Müller",
  timestamp: new Date("2026-11-13T09:05:00Z"),
  durationMs: 1.5,
  arguments: { q: "a, b" },
  metadata: null,
};

describe("a table, as people save it", () => {
  it.each([
    ["clean", CLEAN],
    ["gzipped", gzipSync(CLEAN)],
    ["as UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
    [
      "with a mark, a title, CRLF and empty rows",
      `\uFEFFCalls, by tool\n\n${CLEAN},,,,\n\n`.replaceAll("\n", "\r\n"),
    ],
    ["with old Mac line ends", CLEAN.replaceAll("\n", "\r")],
    [
      "with semicolons",
      'sep=;\nTool Name;CUSTOMER;Timestamp;Duration (ms);Args\nsearch; Müller ;13.11.2026 09:05;1,5;"{""q"": ""a, b""}"',
    ],
    [
      "with tabs and no quotes",
      'toolName\tcustomer\tDate\tTime\tdurationMs\targuments\terror\nsearch\tMüller\t11/13/2026\t9:05 AM\t1.5\t{"q": "a, b"}\tNULL',
    ],
    ["with a month's name", CLEAN.replace("2026-11-13T09:05:00Z", '"Nov 13, 2026 9:05 AM"')],
    ["with a spreadsheet's serial date", CLEAN.replace("2026-11-13T09:05:00Z", "46339.378472222")],
  ])("%s", async (_, content) => {
    expect(await read(content)).toMatchObject({ calls: [CALL], rejections: [] });
  });

  it("is read the same wherever its chunks end", async () => {
    expect((await gather(readCalls(inPieces(`Title\n${CLEAN}`, 3)))).calls).toMatchObject([CALL]);
  });

  it("takes the order of day and month from a later row, or from the settings, or asks", async () => {
    const first = "tool,timestamp\na,03/11/2026\n";
    const monthOf = async (text, settings?) =>
      (await read(text, settings)).calls[0].timestamp.getUTCMonth() + 1;
    expect(await monthOf(`${first}b,13/11/2026`)).toBe(11);
    expect(await monthOf(`${first}b,11/13/2026`)).toBe(3);
    expect(await monthOf(first, { mapping: {}, dateOrder: "day-first" })).toBe(11);
    expect(await monthOf(`${first}b,03/25/2026`, { mapping: {}, dateOrder: "day-first" })).toBe(3);
    expect((await read(first)).rejections).toMatchObject([
      { line: 2, reason: expect.stringContaining("--dates") },
    ]);
  });

  it("asks what 1.500 means only where semicolons hint at another locale", async () => {
    expect((await read("tool,duration_ms\na,1.500")).calls).toMatchObject([{ durationMs: 1.5 }]);
    expect((await read("tool;duration_ms\na;1.500")).rejections).toHaveLength(1);
  });

  it("does not take a row of totals for a call", async () => {
    expect(await read("tool,duration_ms\nsearch,5\nTotal,5")).toMatchObject({
      calls: [{ tool: "search" }],
      rejections: [{ line: 3, reason: expect.stringContaining("totals") }],
    });
  });

  it("names the line of a bad row, after a cell of several lines", async () => {
    const { calls, rejections } = await read(
      'Title\ntool,ask,duration_ms\na,"one\ntwo",1\n\nb,x,y,z\nc,x,"1,234"\nTotal,,\n',
    );
    expect(calls).toMatchObject([{ ask: "one\ntwo" }]);
    expect(rejections.map(({ line }) => line)).toEqual([6, 7, 8]);
  });

  it.each([
    [Buffer.from(CLEAN, "latin1"), "Line 2 is not UTF-8"],
    ["tool,user,User\na,b,c", "two columns named User"],
    ['tool,user\na,b\n"c,d\ne,f', "From line 3 on"],
    [Buffer.from("PK\x03\x04", "latin1"), "Save it as CSV"],
  ])("refuses %j", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe("no input crashes a reader", () => {
  const survives = (bytes: Uint8Array) =>
    read(bytes).then(
      () => true,
      (error) => error instanceof UserError || Promise.reject(error),
    );
  const seeds = [
    CLEAN,
    ...["three-spans-one-call.jsonl", "braintrust-rows.json", "camel-case-log.json"].map((name) =>
      readFileSync(`test/fixtures/cases/${name}`, "utf8"),
    ),
  ];

  it("in any bytes, also after a file's own", async () => {
    const starts = fc.constantFrom("", "\x1f\x8b", "\xff\xfe", "\0\0\0\x05\n", "tool,", ...seeds);
    const input = fc
      .tuple(starts, fc.nat(900), fc.uint8Array())
      .map(([start, cut, rest]) =>
        Buffer.concat([Buffer.from(start.slice(0, cut), "latin1"), rest]),
      );
    await fc.assert(fc.asyncProperty(input, survives), { seed: 7, numRuns: 400 });
  });

  it("in any value under the names that readers look for", async () => {
    const names = fc.constantFrom(
      ..."tool timestamp Date type id trace_id span_id root_span_id span_attributes metrics start input output metadata observations trace toString".split(
        " ",
      ),
      ..."resourceSpans scopeSpans spans attributes key value intValue traceId spanId name status startTimeUnixNano _xact_id __proto__".split(
        " ",
      ),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom("TOOL", "tool", "tools/call a", "1", "{"),
        fc.jsonValue({ maxDepth: 1 }),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(names, tie("value")),
      ),
    }));
    const around = fc.constantFrom(
      (junk) => junk,
      (junk) => ({ span_id: "a", root_span_id: "b", ...junk }),
      (junk) => ({ trace_id: "a", id: "b", type: "TOOL", ...junk }),
      (junk) =>
        otlpRequest([
          aSpan(
            1,
            null,
            "tools/call a",
            { "mcp.tool.name": junk, request: { method: junk } },
            junk,
          ),
        ]),
    );
    const holds = (wrap, junk) => survives(Buffer.from(JSON.stringify(wrap(junk))));
    await fc.assert(fc.asyncProperty(around, fc.dictionary(names, value), holds), {
      seed: 7,
      numRuns: 1500,
    });
  });
});
