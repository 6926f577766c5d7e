import { expect, test } from "vitest";
import { differenceInterval, shareOf, wilsonInterval } from "./statistics";

test("nothing has no share and no interval", () => {
  const nothing = { count: 0, total: 0 };
  expect(shareOf(0, 0)).toBeNull();
  expect(wilsonInterval(nothing)).toBeNull();
  expect(differenceInterval({ count: 1, total: 2 }, nothing)).toBeNull();
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [29, 29, 0.883, 1],
])("the Wilson interval of %i in %i", (count, total, lower, upper) => {
  expect(wilsonInterval({ count, total })).toEqual({
    lower: expect.closeTo(lower, 4),
    upper: expect.closeTo(upper, 4),
  });
});

test("the interval of a difference", () => {
  expect(differenceInterval({ count: 56, total: 70 }, { count: 48, total: 80 })).toEqual({
    lower: expect.closeTo(0.0524, 4),
    upper: expect.closeTo(0.3339, 4),
  });
});
