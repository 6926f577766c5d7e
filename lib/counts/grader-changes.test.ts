import { expect, test } from "vitest";
import { aTally } from "@/test/tallies";
import { findGraderChanges } from "./grader-changes";

/** Each day is how many the judge has graded, and how many are estimated. */
const changesIn = (...days) =>
  findGraderChanges(
    days.map(([by_judge, undecided], day) => ({
      day: `${day}`,
      judge: 2,
      tally: aTally({ pass: by_judge, by_judge, undecided }),
    })),
  );

test("a change is on the first day that is graded much differently, if only in part", () => {
  expect(changesIn([0, 20], [2, 18], [12, 8], [11, 9])).toEqual([
    { day: "2", from: "estimate", to: 2 },
  ]);
});

test("a few conversations that the judge has yet to read are no change", () => {
  expect(changesIn([20, 0], [0, 3], [20, 0], [0, 9])).toEqual([]);
});
