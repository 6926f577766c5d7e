import { expect, test } from "vitest";
import { isCrossOrigin, safeCallbackPath } from "./origins";

test("a callback keeps its query and fragment", () => {
  const path = "/projects/catalog/conversations?result=tool_fault#call-3";
  expect(safeCallbackPath(path)).toBe(path);
});

test.each([
  "https://other.example/",
  "//other.example/x",
  "/\\other.example/x",
  "/\t/other.example/x",
  "/.//other.example/x",
  "javascript:alert(1)",
  "//",
  undefined,
])("the callback %j leads home", (wanted) => {
  expect(safeCallbackPath(wanted)).toBe("/");
});

test.each<[Record<string, string>, boolean]>([
  [{ "sec-fetch-site": "same-origin" }, false],
  [{ "sec-fetch-site": "same-site" }, true],
  [{ "sec-fetch-site": "cross-site" }, true],
  [{ origin: "http://internal:3000" }, false],
  [{ origin: "https://valueloop.example" }, false],
  [{ origin: "http://internal:4000" }, true],
  [{ origin: "null" }, true],
  [{}, false],
])("behind a proxy, %j is cross-origin: %s", (sent, expected) => {
  const headers = new Headers({ host: "internal:3000", ...sent });
  expect(isCrossOrigin(headers, "https://valueloop.example/")).toBe(expected);
});
