import fc from "fast-check";
import { expect, test } from "vitest";
import { inPieces } from "@/test/reading";
import { JsonSplitter } from "./json-splitter";

function split(text: string, chunkSize: number) {
  const splitter = new JsonSplitter();
  const pieces = inPieces(text, chunkSize).flatMap((chunk) => [...splitter.push(chunk)]);
  return [...pieces, ...splitter.end()].map((piece) =>
    "bytes" in piece ? { line: piece.line, text: Buffer.from(piece.bytes).toString() } : piece,
  );
}

// In chunks of one byte nothing can be skipped, so those give the plain reading.
test("skipping through strings changes no record, even in broken JSON", () => {
  const unit = fc.constantFrom('{"', '"}', '"', "\\", "\\", "\n", "{", "}", "[", "]", ",", "a");
  const texts = fc.string({ unit, maxLength: 40, size: "max" });
  const property = fc.property(texts, fc.integer({ min: 2, max: 80 }), (text, chunkSize) => {
    expect(split(text, chunkSize)).toEqual(split(text, 1));
  });
  fc.assert(property, { seed: 1, numRuns: 2_000 });
});
