import { expect, test } from "vitest";
import { aTally } from "@/test/tallies";
import { funnelOf, resultsPast } from "./funnel";

test("each stage gets what the last let through, without unmet demand or the undecided", () => {
  const failures = { selection: 1, call: 2, response: 3, value: 4, unmet_demand: 5 };
  expect(funnelOf(aTally({ pass: 8, partial: 2, undecided: 30, ...failures }))).toEqual([
    { stage: "selection", reached: 20, lost: 1 },
    { stage: "call", reached: 19, lost: 2 },
    { stage: "response", reached: 17, lost: 3 },
    { stage: "value", reached: 14, lost: 4 },
  ]);
});

test("past the response stage are the satisfied, and those that failed at value", () => {
  const satisfied = ["resolved", "resolved_after_recovery", "resolved_partially"];
  expect(resultsPast("response")).toEqual([...satisfied, "multipart_dropped", "missing_data"]);
  expect(resultsPast("value")).toEqual(satisfied);
});
