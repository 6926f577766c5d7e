import { expect, test } from "vitest";
import { findUncalled } from "./paths";

const tools = [
  { name: "search_assets", description: "Find tables by name." },
  { name: "delete_asset", description: "Remove a table." },
  { name: "get_freshness", description: "When a table was last refreshed, and its schedule." },
  { name: "report_problem", description: "Tell the team what went wrong." },
];
const paths = [
  { id: "fits", ask: "When was orders last refreshed, and on what schedule?", steps: [] },
  { id: "unrelated", ask: "Who owns the revenue dashboard?", steps: [] },
];

const uncalled = (called, filters = {}) =>
  findUncalled([{ server: "catalog", tools }], called, paths, filters).map(
    ({ tool, conversations }) => [tool, conversations.map(({ id }) => id)],
  );

test("tools never called come with the asks they fit, the most wanted first", () => {
  expect(uncalled([{ server: "catalog", tool: "search_assets" }])).toEqual([
    ["get_freshness", ["fits"]],
    ["delete_asset", []],
  ]);
});

test("a call to another server's tool of that name does not count, and one with no server does", () => {
  const called = [
    { server: "billing", tool: "get_freshness" },
    { server: null, tool: "search_assets" },
    { server: null, tool: "delete_asset" },
  ];
  expect(uncalled(called)).toEqual([["get_freshness", ["fits"]]]);
  expect(uncalled(called, { server: "billing" })).toEqual([]);
});
