import { expect, test } from "vitest";
import { describeRejections, RejectionLog } from "./rejections";

function describeAll(reasons: string[]): string[] {
  const log = new RejectionLog();
  for (const [index, reason] of reasons.entries()) log.add({ index, line: index + 1, reason });
  return describeRejections(log.groups, reasons.length);
}

test("faults of one kind make one message", () => {
  const taken = Array.from({ length: 2000 }, (_, index) => `the id "c${index}" is taken`);
  expect(describeAll(["cut off", ...taken])).toEqual([
    "line 1: cut off",
    'lines 2, 3, 4, 5, 6 and 1,995 more: the id "c0" is taken',
  ]);
});

test("past ten kinds, the rest are counted", () => {
  const described = describeAll([..."abcdefghijklm"]);
  expect(described).toHaveLength(11);
  expect(described.at(-1)).toBe("3 more, for other reasons");
});
