import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, parseLoggedJson } from "./json";

test("an integer keeps every digit, wherever it stands", () => {
  const integers = fc.oneof(fc.bigInt(), fc.bigInt(-(10n ** 16n), 10n ** 16n));
  const property = fc.property(integers, fc.constantFrom("", " ", "\n\t"), (integer, gap) => {
    const read = Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
    expect(parseJson(`${gap}${integer}`)).toBe(read);
    expect(parseJson(`[1,${gap}${integer}]`)).toEqual([1, read]);
    expect(parseJson(`{"id":${gap}${integer}}`)).toEqual({ id: read });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a bare NaN or Infinity is null, and one in a string is left alone", () => {
  const text = String.raw`{"NaN": [NaN, -Infinity, Infinity], "a": "\" NaN \\", "b": NaN, "id": 107505301260286111}`;
  expect(parseLoggedJson(text)).toEqual({
    NaN: [null, null, null],
    a: '" NaN \\',
    b: null,
    id: 107505301260286111n,
  });
  expect(() => parseLoggedJson('{"a": NaNa}')).toThrow(SyntaxError);
  expect(() => parseJson("[NaN]")).toThrow(SyntaxError);
});
