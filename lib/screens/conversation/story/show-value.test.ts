import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Json } from "@/lib/util/json";
import { outOfEnvelope } from "./readable";
import { type Range, showText } from "./show-text";
import { showRange, showValue } from "./show-value";
import type { Mark, Shown } from "./shown";

const evidence = (quote: string): Mark[] => [{ kind: "evidence", quote }];

/** The highlighted runs, and the keys of the entries that are highlighted whole. */
function highlights(shown: Shown): (string | null)[] {
  if (!("pieces" in shown)) return [];
  return shown.pieces.flatMap((piece) => {
    if (piece.kind === "run") return piece.mark ? [piece.text] : [];
    if (piece.kind === "gap") return [];
    return piece.marked ? [piece.key] : highlights(piece.value);
  });
}

test("opening every gap of a text gives it back whole, with no emoji split", () => {
  const texts = fc.string({
    unit: fc.constantFrom("a", "\n", "😀", "needle", "x".repeat(70)),
    maxLength: 120,
    size: "max",
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 400 }), (text, allowance) => {
      const read = (marks: Mark[], range?: Range): string[] =>
        showText(text, allowance, marks, range).flatMap((piece) =>
          piece.kind === "run" ? [piece.text] : read([], piece),
        );
      const runs = read(evidence("needle"));
      expect(runs.join("")).toBe(text);
      expect(runs.filter((run) => !run.isWellFormed())).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("opening every gap of a list gives each item once, in order", () => {
  const items = Array.from({ length: 300 }, (_, index) => index);
  function read(shown: Shown | null): number[] {
    if (shown?.kind !== "list") throw new Error("A part of a list must be a list.");
    return shown.pieces.flatMap((piece) =>
      piece.kind === "entry" ? [piece.from] : read(showRange({ items }, [0], piece, 1000)),
    );
  }
  expect(read(showRange({ items }, [0], { from: 0, to: 300 }, 1000))).toEqual(items);
  expect(showRange({ items }, [1], { from: 0, to: 1 }, 1000)).toBeNull();
});

describe("evidence", () => {
  const record = { results: [{ name: "orders", description: "" }] };

  test("is highlighted within a text", () => {
    expect(highlights(showValue(record, 1000, evidence("orders")).shown)).toEqual(["orders"]);
  });

  test.each(['"description":""', '"description": ""'])("%s marks the blank field", (quote) => {
    expect(highlights(showValue(record, 1000, evidence(quote)).shown)).toEqual(["description"]);
  });

  test("that is not in the value is handed back", () => {
    const { shown, unplaced } = showValue(record, 1000, evidence("invoices"));
    expect(highlights(shown)).toEqual([]);
    expect(unplaced).toEqual(evidence("invoices"));
  });
});

const nested = (depth: number): Json => (depth === 0 ? "end" : { inner: nested(depth - 1) });
const numbered = Array.from({ length: 20_000 }, (_, index) => `field_${index}`);

test.each<[string, Json, string]>([
  ["one long line", `${"word ".repeat(200_000)}end`, "end"],
  ["many short lines", `${"a\n".repeat(200_000)}end`, "end"],
  ["many fields", Object.fromEntries(numbered.map((key) => [key, "end"])), "end"],
  ["a long key", { ["k".repeat(200_000)]: "end" }, "end"],
  ["deep nesting", nested(500), "end"],
  ["a quote of the whole list", numbered, JSON.stringify(numbered)],
])("the preview of %s is bounded", (_name, value, quote) => {
  expect(JSON.stringify(showValue(value, 1500, evidence(quote)).shown).length).toBeLessThan(20_000);
});

test("JSON within an MCP text block is shown as data, and flat records as a table", () => {
  const text = '[{"id":9007199254740993,"name":"a"},{"id":2,"owner":"b"}]';
  const { shown } = showValue(outOfEnvelope({ content: [{ type: "text", text }] }), 1000);
  expect(shown).toMatchObject({ kind: "list", columns: ["id", "name", "owner"] });
  expect(JSON.stringify(shown)).toContain('"text":"9007199254740993"');
});

test("an image is named and measured, not written out", () => {
  const image = { type: "image", mimeType: "image/png", data: "AAAA".repeat(1000) };
  expect(showValue(image, 1000).shown).toEqual({
    kind: "binary",
    mediaType: "image/png",
    bytes: 3000,
  });
});
