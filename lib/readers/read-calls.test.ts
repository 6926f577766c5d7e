import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringifyJson } from "@/lib/util/json";
import { gather, inPieces, jsonLines } from "@/test/reading";
import { MAX_NESTING, MAX_RECORD_BYTES } from "./limits";
import { readCalls } from "./read-calls";

const read = (content: string | Uint8Array) => gather(readCalls([Buffer.from(content)]));
const toolsIn = async (content: string) => (await read(content)).calls.map((call) => call.tool);

const RECORDS = [{ tool: "a", response: { text: '} ] \\" {' } }, { tool: "b" }];

test.each([
  ["JSON Lines", jsonLines(RECORDS)],
  ["an array", JSON.stringify(RECORDS)],
  ["an indented array", JSON.stringify(RECORDS, null, 2)],
  ["indented objects", RECORDS.map((record) => JSON.stringify(record, null, 2)).join("\n")],
  ["a byte-order mark and CRLF", `\uFEFF${jsonLines(RECORDS).replaceAll("\n", "\r\n\r\n")}`],
  ["an array on each line", jsonLines(RECORDS.map((record) => [record]))],
])("reads %s", async (_layout, text) => {
  const { calls, rejections } = await read(text);
  expect(calls).toMatchObject(RECORDS);
  expect(rejections).toEqual([]);
});

describe("a bad record", () => {
  test.each([
    ["cut inside a string", '{"tool": "x", "argu', "cut off"],
    ["cut after a value", '{"tool": "x", "arguments": {"a": 1', "cut off"],
    ["with a syntax error", "{'tool': 'x'}", "not valid JSON"],
    ["that is prose", "Server listening on 8080", "not valid JSON"],
    ["that is a number", "42", "a call is a JSON object"],
    ["without a tool", '{"id": "c1"}', '"tool" is missing'],
    ["with an impossible date", '{"tool": "x", "timestamp": "2026-02-30"}', '"timestamp" must be'],
    ["that is a catalogue", '{"tools": []}', "a tool catalogue"],
    [
      "nested too deeply",
      `{"tool": "x", "response": ${"[".repeat(MAX_NESTING)}${"]".repeat(MAX_NESTING)}}`,
      "nested deeper",
    ],
  ])("%s is named, and costs no other", async (_name, bad, reason) => {
    const { calls, rejections } = await read(`{"tool": "a"}\n${bad}\n{"tool": "b"}\n`);
    expect(calls.map((call) => call.tool)).toEqual(["a", "b"]);
    expect(rejections).toMatchObject([
      { index: 1, line: 2, reason: expect.stringContaining(reason) },
    ]);
  });

  test("that is too large is skipped", async () => {
    const huge = `{"tool": "x", "response": "${"x".repeat(MAX_RECORD_BYTES)}"}`;
    const { calls, rejections } = await read(`${huge}\n{"tool": "b"}`);
    expect(calls).toMatchObject([{ tool: "b" }]);
    expect(rejections).toMatchObject([{ line: 1, reason: expect.stringContaining("32 MB") }]);
  });

  test("in another encoding is not read with its letters lost", async () => {
    const { rejections } = await read(Buffer.from('{"tool": "Müller"}', "latin1"));
    expect(rejections).toMatchObject([{ reason: expect.stringContaining("not UTF-8") }]);
  });

  test("is not quoted in the reason, since it has not been masked", async () => {
    const { rejections } = await read('{"tool": "x", "password": hunter2secret}');
    expect(rejections).toHaveLength(1);
    expect(rejections[0]?.reason).not.toContain("hunter2");
  });

  test("an array that never closes keeps its calls, and says so", async () => {
    const { calls, rejections } = await read('[{"tool": "a"},\n{"tool": "b"},');
    expect(calls).toHaveLength(2);
    expect(rejections).toMatchObject([{ line: 2, reason: expect.stringContaining("cut off") }]);
  });
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: 200 };

  test("any payload survives, wherever the chunks end", async () => {
    const payloads = fc.array(fc.jsonValue({ stringUnit: "binary", maxDepth: 3 }), {
      maxLength: 4,
    });
    const property = fc.asyncProperty(
      payloads,
      fc.integer({ min: 1, max: 40 }),
      async (sent, size) => {
        const text = jsonLines(sent.map((response) => ({ tool: "t", response })));
        const { calls } = await gather(readCalls(inPieces(text, size)));
        expect(stringifyJson(calls.map((call) => call.response))).toBe(JSON.stringify(sent));
      },
    );
    await fc.assert(property, settings);
  });

  test("a line cut anywhere costs that line alone", async () => {
    const line = JSON.stringify({ tool: "x", arguments: { q: 'a "b" \\', list: [{ n: 1 }] } });
    for (let length = 1; length < line.length; length++) {
      const text = `{"tool": "a"}\n${line.slice(0, length)}\n{"tool": "b"}\n{"tool": "c"}\n`;
      expect(await toolsIn(text), line.slice(0, length)).toEqual(["a", "b", "c"]);
    }
  });
});
