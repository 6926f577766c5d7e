import { describe, expect, test } from "vitest";
import { jobOf } from "./job";
import { requestText } from "./match-intent";
import { personaOf } from "./personas";
import { requestsIn } from "./requests";

const job = (ask: string, tools: string[]) =>
  jobOf(
    ask,
    tools.map((tool) => ({ tool })),
  );

describe("the tool that finishes a job", () => {
  test.each([
    ["a read after a search", "Show orders", ["search_assets", "get_asset"], "get_asset"],
    ["a write before a check", "File a bug", ["create_issue", "get_issue"], "create_issue"],
    ["not a router", "Weather in Oslo?", ["route", "get_forecast", "route"], "get_forecast"],
    ["what the ask names", "Show the invoice", ["get_invoice", "get_plan"], "get_invoice"],
    ["not a look at a user", "Show me ENG-7", ["get_issue", "get_user"], "get_issue"],
    ["not saving the work", "Chart our sales", ["create_chart", "write_file"], "create_chart"],
    ["none among plumbing", "Hello", ["route", "think"], undefined],
  ])("is %s", (_, ask, tools, finisher) => {
    expect(job(ask, tools).finisher?.tool).toBe(finisher);
  });
});

describe("what an ask requests", () => {
  test.each([
    ["Delete the stale Q3 dashboard from March", ["delete dashboard"]],
    ["Find my orders and cancel the subscription", ["cancel subscription", "find orders"]],
    ["Which dashboards show revenue?", ["find dashboards"]],
    ["How many orders came in last week?", ["find orders"]],
    ["I want to build a team around him", ["build team"]],
    ["Find dana", ["find"]],
    ["Zeige mir die offenen Deals", []],
  ])("%s", (ask, requests) => {
    expect(requestsIn(ask).map(requestText)).toEqual(requests);
  });
});

describe("a persona", () => {
  test("counts a change that was asked for, though no tool made it", () => {
    expect(job("Delete the old dashboard", ["search_assets"]).activity).toBe("maintains");
  });

  test("is what a user mostly does, and a tie goes to changing things", () => {
    expect(personaOf(["discovers", "discovers", "builds"])).toBe("discovers");
    expect(personaOf(["discovers", "maintains"])).toBe("maintains");
  });
});
