import { expect, test } from "vitest";
import { findGraderChanges } from "./grader-changes";

const changesIn = (...days) =>
  findGraderChanges(days.map((answers, day) => ({ day: `${day}`, answers: new Map(answers) })));

test("a change is on the first day that the new grader mostly answers for", () => {
  expect(
    changesIn(
      [["estimate", 20]],
      [
        ["estimate", 9],
        [2, 11],
      ],
      [
        ["estimate", 1],
        [2, 19],
      ],
    ),
  ).toEqual([{ day: "2", from: "estimate", to: 2 }]);
});

test("a few conversations that the judge has yet to read are no change", () => {
  expect(changesIn([[2, 20]], [["estimate", 3]], [[2, 20]], [["estimate", 9]])).toEqual([]);
});
