import { expect, it } from "vitest";
import { countExact, scorePairs, scoreVerdicts } from "./scores";

it("counts a partial as satisfied, and an undecided conversation as neither", () => {
  const verdicts = ["partial", "pass", "fail", "undecided"] as const;
  const found = verdicts.map((verdict) => ({ outcomeId: verdict, verdict }));
  const labels = { partial: true, pass: false, fail: false, undecided: false, lost: true };

  expect(scoreVerdicts(found, new Map(Object.entries(labels)))).toEqual({
    labelled: 5,
    passed: 2,
    failed: 1,
    agreed: 2,
    unsatisfied: 3,
    unsatisfiedPassed: 1,
  });
});

it("takes a conversation as found only with exactly its calls", () => {
  const tagged = new Map(Object.entries({ whole: ["a", "b"], split: ["c", "d"] }));
  const found = [
    { outcomeId: "whole", callIds: ["b", "a"] },
    { outcomeId: "split", callIds: ["c"] },
    { outcomeId: "split", callIds: ["d"] },
  ];
  expect(countExact(found, tagged)).toBe(1);
});

it("scores the pairs of calls that were put together", () => {
  const truth = new Map(Object.entries({ a: "one", b: "one", c: "one", d: "two", e: "two" }));
  const groups = [
    ["a", "b"],
    ["c", "d", "e"],
  ];
  expect(scorePairs(groups, truth)).toEqual({ precision: 0.5, recall: 0.5, f1: 0.5 });
  expect(scorePairs([[...truth.keys()]], truth)).toMatchObject({ precision: 0.4, recall: 1 });
});
