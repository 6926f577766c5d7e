import { setImmediate as nextTurn } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { type CsvCell, csvResponse } from "./csv";

async function lineFor(cell: CsvCell): Promise<string> {
  const text = await csvResponse("x.csv", { cell: () => cell }, [1]).text();
  return text.slice("cell\r\n".length, -2);
}

describe("csvResponse", () => {
  it("starts with a byte order mark and the headings, even with no rows", async () => {
    const response = csvResponse("x.csv", { ask: () => null, calls: () => null }, []);
    expect(Buffer.from(await response.arrayBuffer()).toString()).toBe("\uFEFFask,calls\r\n");
  });

  it.each<[CsvCell, string]>([
    ["=SUM(A1:A9)", "'=SUM(A1:A9)"],
    ["+1", "'+1"],
    ["-1+2", "'-1+2"],
    ["@name", "'@name"],
    [-0.25, "-0.25"],
    ['say "hi",\nthen go', '"say ""hi"",\nthen go"'],
    ["two\nlines", '"two\nlines"'],
    ["a;=1", '"a;=1"'],
    ["nul\0 half\ud83d", "nul\uFFFD half\uFFFD"],
    [false, "false"],
    [new Date("2026-11-03T12:00:00Z"), "2026-11-03T12:00:00.000Z"],
  ])("writes %j as %j", async (cell, line) => {
    expect(await lineFor(cell)).toBe(line);
  });

  it("keeps a cell within what Excel holds", async () => {
    expect(await lineFor("=".repeat(50_000))).toHaveLength(32_767);
  });

  it("keeps a file name from breaking out of its header", () => {
    const { headers } = csvResponse('a"\r\nb.csv', {}, []);
    expect(headers.get("Content-Disposition")).toBe('attachment; filename="a-b.csv"');
  });

  it("stops reading rows when the download is cancelled", async () => {
    let finished = () => {};
    const stopped = new Promise<string>((resolve) => {
      finished = () => resolve("stopped");
    });
    async function* endless() {
      try {
        for (;;) yield await nextTurn("row".repeat(1000));
      } finally {
        finished();
      }
    }
    const reader = csvResponse("x.csv", { cell: String }, endless()).body?.getReader();
    await reader?.read();
    await reader?.cancel();
    expect(await stopped).toBe("stopped");
  });

  it("fails the download when the rows fail", async () => {
    async function* broken() {
      yield "first";
      throw new Error("the database went away");
    }
    await expect(csvResponse("x.csv", { cell: String }, broken()).text()).rejects.toThrow();
  });
});
