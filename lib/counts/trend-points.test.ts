import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "@/lib/util/collections";
import { addDays, type Day, type Period } from "@/lib/util/days";
import { aTally } from "@/test/tallies";
import { toTrend } from "./trend-points";

const trendOf = (days: Day[], chosen: Partial<Period> = {}) =>
  toTrend(
    days.map((day) => ({ day, tally: aTally({ pass: 1 }) })),
    chosen,
  );

const outline = (days: Day[], chosen?: Partial<Period>) =>
  trendOf(days, chosen).points.map(({ from, to, tally }) => [from, to, tally.pass]);

test("quiet days stay in, out to the chosen dates", () => {
  expect(outline(["2026-02-28", "2026-03-02"], { to: "2026-03-03" })).toEqual([
    ["2026-02-28", "2026-02-28", 1],
    ["2026-03-01", "2026-03-01", 0],
    ["2026-03-02", "2026-03-02", 1],
    ["2026-03-03", "2026-03-03", 0],
  ]);
});

test("weeks run from Monday, and never past the span", () => {
  const points = outline(["2026-01-01", "2026-01-04", "2026-01-05", "2026-03-03"]);
  expect(points.slice(0, 2)).toEqual([
    ["2026-01-01", "2026-01-04", 2],
    ["2026-01-05", "2026-01-11", 1],
  ]);
  expect(points.at(-1)).toEqual(["2026-03-02", "2026-03-03", 1]);
});

test.each([
  ["2026-02-14", "day"],
  ["2026-02-15", "week"],
  ["2027-06-01", "month"],
  ["2040-01-01", "year"],
])("from the start of 2026 to %s goes by %s", (last, unit) => {
  expect(trendOf(["2026-01-01", last]).unit).toBe(unit);
});

test("chosen dates that dwarf the data are not drawn", () => {
  expect(outline(["2026-05-05"], { from: "0001-01-01", to: "9999-12-31" })).toHaveLength(1);
});

test("the points tile the span and lose no conversation", () => {
  const offsets = fc
    .constantFrom(40, 300, 2000, 20_000)
    .chain((max) => fc.uniqueArray(fc.nat(max), { minLength: 1 }));
  fc.assert(
    fc.property(offsets, (counts) => {
      const days = counts.map((count) => addDays("2023-12-31", count)).toSorted();
      const { points } = trendOf(days);
      expect(sum(points.map(({ tally }) => tally.pass))).toBe(days.length);
      expect(points.slice(1).map(({ from }) => addDays(from, -1))).toEqual(
        points.slice(0, -1).map(({ to }) => to),
      );
    }),
    { seed: 1 },
  );
});
