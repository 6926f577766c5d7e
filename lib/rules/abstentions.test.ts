import fc from "fast-check";
import { expect, it } from "vitest";
import { type Json, stringifyJson } from "@/lib/util/json";
import { failed, ruleOn, type Step, step } from "@/test/rulings";

const ASK = "Find sales_daily";
const answer = (response: Json, more?: Step) =>
  step("search", { q: "sales_daily" }, response, more);
const hit = answer([{ name: "sales_daily", owner: "Imani" }]);

it.each<[rule: string, ask: string, call: Step]>([
  ["empty_result", ASK, answer({ items: [], total: 0 })],
  ["empty_result", ASK, answer("Your search for sales_daily returned no results.")],
  ["empty_result", ASK, answer(null, { shape: { rowCount: 0, bytes: null, errorType: null } })],
  ["not_found", ASK, failed("get_table", { name: "sales_daily" }, "No such table: sales_daily")],
  [
    "not_found",
    "View issue 99 and tell me what happened",
    failed("get_issue", { id: 99 }, "404 Not Found"),
  ],
  ["name_only_mentioned", ASK, answer([{ name: "kpis", sql: "select * from sales_daily" }])],
  ["name_not_shown", ASK, answer([{ name: "daily_revenue" }])],
  ["not_answered", "How fresh is sales_daily?", hit],
  ["not_a_look_up", "What drives churn these days?", hit],
  ["several_parts", "Find sales_daily, then list its dashboards", hit],
  ["several_parts", "Who owns sales_daily? When was it last loaded?", hit],
  ["several_parts", "Compare sales_daily and sales_weekly", hit],
  ["write_asked", "Tag sales_daily as certified", hit],
  ["write_asked", "Could you make Imani the owner of sales_daily?", hit],
  ["not_answered", "Document sales_daily", hit],
  ["unasked_write", ASK, step("update_asset", { name: "sales_daily" }, [{ name: "sales_daily" }])],
  ["other_language", "Wer ist der Besitzer von sales_daily?", hit],
  ["other_language", "删除 sales_daily", hit],
  ["output_lost", ASK, answer("Error: result (90,000 characters) exceeds maximum allowed tokens.")],
  [
    "output_unseen",
    ASK,
    answer("[REDACTED]", { shape: { rowCount: 3, bytes: null, errorType: null } }),
  ],
  ["cancelled", ASK, answer({ resultType: "input_required" })],
  ["unclear_failure", ASK, answer("Forbidden", { status: 403 })],
  [
    "blank_may_be_true",
    "Does sales_daily have an owner?",
    answer([{ name: "sales_daily", owner: "" }]),
  ],
])("%s: %s", (rule, ask, call) => {
  expect(ruleOn(ask, [call])).toMatchObject({ result: null, rule });
});

it.each([
  "That's not the one I meant",
  "No, the production copy of sales_daily",
  "Are you sure? Check again",
  "This is out of date",
  "Why can't you find sales_daily?",
  "I still need sales_daily",
  "sales_daily, again",
])("takes a later %j as a complaint", (ask) => {
  expect(ruleOn(ASK, [hit, { ...hit, ask }])).toMatchObject({ result: null, rule: "complaint" });
});

it("does not take thanks as a complaint or a second part", () => {
  expect(ruleOn(ASK, [hit, { ...hit, ask: "Great, thanks!" }]).result).toBe("resolved");
});

it("never passes a name that the response does not hold", () => {
  const key = fc.constantFrom("name", "id", "results", "owner", "error", "content", "__proto__");
  const anyResponse = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })));
  const property = fc.property(
    fc.oneof(fc.constant(ASK), fc.string()),
    anyResponse,
    (ask, json) => {
      const response = json as Json;
      const { result, reason } = ruleOn(ask, [answer(response)]);
      expect(reason).not.toBe("");
      if (ask === ASK) expect(result ?? "", stringifyJson(response)).not.toMatch(/^resolved/);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
