import { expect, test } from "vitest";
import { REVIEW_BATCH } from "@/lib/model/label";
import { simulateAlarms } from "./alarms";
import { SCENARIOS, type Scenario, STRATIFIED, UNSTRATIFIED } from "./scenarios";
import { simulate } from "./simulate";

test.each(SCENARIOS)("one batch of labels covers the truth: $name", (scenario) => {
  const labels = scenario.slice ? 2 * REVIEW_BATCH : REVIEW_BATCH;
  const { shown, covered, margin } = simulate(scenario, labels, 600);
  expect(shown).toBeGreaterThan(0.9);
  expect(covered).toBeGreaterThanOrEqual(0.93);
  // An interval from 0 to 100% would cover it too.
  expect(margin).toBeLessThan(0.2);
});

test("the estimate's strata narrow the interval for the same labels", () => {
  const marginIn = (scenario: Scenario) => simulate(scenario, REVIEW_BATCH, 100).margin;
  expect(marginIn(STRATIFIED) / marginIn(UNSTRATIFIED)).toBeLessThan(0.9);
});

test("200 steady customers seldom raise an alarm, and a real fall does", () => {
  const allowing = simulateAlarms({ count: 200, compared: 200, fall: 0.35 }, 200);
  expect(allowing.falseAlarms).toBeLessThanOrEqual(0.05);
  expect(allowing.caught).toBeGreaterThan(0.8);
  expect(simulateAlarms({ count: 200, compared: 1 }, 20).falseAlarms).toBeGreaterThan(0.8);
});
