import { expect, test } from "vitest";
import { aTally } from "@/test/tallies";
import { failureShape } from "./failure-shape";

test.each([
  [{ pass: 40 }, { kind: "none" }],
  [{ response: 4 }, { kind: "too_few" }],
  [{ response: 5 }, { kind: "one_stage", stage: "response" }],
  [
    { call: 4, unmet_demand: 6 },
    { kind: "one_stage", stage: "unmet_demand" },
  ],
  [
    { selection: 2, call: 3, value: 5 },
    { kind: "two_stages", stages: ["value", "call"] },
  ],
  [{ selection: 3, call: 3, response: 2, value: 3 }, { kind: "even" }],
])("the failures of %o are %o", (parts, shape) => {
  expect(failureShape(aTally(parts))).toEqual(shape);
});
