import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTimestamp } from "./timestamp";

const twoDigits = (max: number) => fc.nat(max).map((value) => String(value).padStart(2, "0"));

test("a day is read only if the calendar has it", () => {
  const years = fc.integer({ min: 1980, max: 2199 });
  const property = fc.property(years, twoDigits(13), twoDigits(32), (...parts) => {
    const day = parts.join("-");
    const exists = new Date(day).toJSON()?.startsWith(day);
    expect(parseTimestamp(`${day}T23:30Z`)).toEqual(exists ? new Date(`${day}T23:30Z`) : null);
  });
  fc.assert(property, { seed: 1, numRuns: 2_000 });
});
