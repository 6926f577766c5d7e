import { expect, test } from "vitest";
import { holds, readableText } from "./checks";

test.each([
  ["There are 42 rows.", "42", true],
  ["acme,42,1500", "42", true],
  ["acme,42,1500", "1500", true],
  ["1,420 rows", "42", false],
  ["42,107 rows", "42", false],
  ["42.5 rows", "42", false],
])("whether %s holds %s", (text, passage, expected) => {
  expect(holds(text, passage)).toBe(expected);
});

test("the numbers of compact JSON are read one by one", () => {
  const text = readableText({ data: { ids: [42, 107] }, text: '{"ids":[42,107]}' });
  expect([holds(text, "42"), holds(text, "107")]).toEqual([true, true]);
});
