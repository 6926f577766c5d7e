import { expect, test } from "vitest";
import type { Period } from "@/lib/util/days";
import { comparisonFor } from "./comparison";

const YEAR = { from: "2026-01-01", to: "2026-12-31" };

function compared(chosen: Partial<Period>, data: Period): string[] | null {
  const comparison = comparisonFor(chosen, data);
  return comparison && [comparison.previous, comparison.current].map((p) => `${p.from} ${p.to}`);
}

test("chosen dates are compared with as many days just before", () => {
  expect(compared({ from: "2026-03-01", to: "2026-03-10" }, YEAR)).toEqual([
    "2026-02-19 2026-02-28",
    "2026-03-01 2026-03-10",
  ]);
});

test("an open end is the last day of the data", () => {
  expect(compared({ from: "2026-12-30" }, YEAR)).toEqual([
    "2026-12-28 2026-12-29",
    "2026-12-30 2026-12-31",
  ]);
});

test.each([
  ["2026-01-01", "2026-11-06 2026-12-03", "2026-12-04 2026-12-31"],
  ["2026-12-01", "2026-12-04 2026-12-17", "2026-12-18 2026-12-31"],
  ["2026-12-18", "2026-12-18 2026-12-24", "2026-12-25 2026-12-31"],
  ["2026-12-27", "2026-12-28 2026-12-29", "2026-12-30 2026-12-31"],
])("without dates, data since %s has its latest days compared", (from, previous, current) => {
  expect(compared({}, { from, to: YEAR.to })).toEqual([previous, current]);
});

test("a chosen last day ends the data", () => {
  expect(compared({ to: "2026-01-14" }, YEAR)).toEqual([
    "2026-01-01 2026-01-07",
    "2026-01-08 2026-01-14",
  ]);
});

test("some dates leave nothing to compare", () => {
  expect(compared({}, { from: YEAR.to, to: YEAR.to })).toBeNull();
  expect(compared({ from: "2027-01-01" }, YEAR)).toBeNull();
  expect(compared({ to: "2025-01-01" }, YEAR)).toBeNull();
  expect(compared({ from: "0001-01-01", to: "9999-12-31" }, YEAR)).toBeNull();
  expect(compared({ from: "0001-01-01", to: "0001-01-01" }, YEAR)).toBeNull();
});
