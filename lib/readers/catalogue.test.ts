import { expect, test } from "vitest";
import { readCatalogues } from "./catalogue";

test("joins the pages of a server's list", () => {
  const pages = [
    { server: "a", tools: [{ name: "one" }], nextCursor: "2" },
    { server: "b", tools: [] },
    { server: "a", tools: [{ name: "two", description: null }] },
  ];
  expect(readCatalogues(JSON.parse(JSON.stringify(pages)))).toMatchObject([
    { server: "a", tools: [{ name: "one" }, { name: "two" }] },
    { server: "b", tools: [] },
  ]);
});

test("takes a whole JSON-RPC answer", () => {
  const answer = { jsonrpc: "2.0", id: 1, result: { tools: [{ name: "one" }] } };
  expect(readCatalogues(answer)).toEqual([{ server: null, tools: [{ name: "one" }] }]);
});

test("names the tool that is wrong", () => {
  expect(() => readCatalogues({ tools: [{ name: "one" }, { name: "" }] })).toThrow(
    '"tools.1.name" is blank',
  );
});
