import { expect, test } from "vitest";
import { REVIEW_BATCH } from "@/lib/model/label";
import { SCENARIOS } from "./scenarios";
import { simulate } from "./simulate";

test.each(SCENARIOS)("one batch of labels covers the truth: $name", (scenario) => {
  const { covered, rawError, margin } = simulate(scenario, REVIEW_BATCH, 1_000);
  expect(Math.abs(rawError)).toBeGreaterThanOrEqual(0.15);
  expect(covered).toBeGreaterThanOrEqual(0.93);
  // An interval from 0 to 100% would cover it too.
  expect(margin).toBeLessThan(0.2);
});
