import { expect, test } from "vitest";
import { aTally } from "@/test/tallies";
import { isMostlyUndecided, satisfaction, satisfactionChange, satisfactionRange } from "./rates";

test("partial is satisfied, and a conversation without a result is neither", () => {
  const tally = aTally({ pass: 5, partial: 1, call: 2, undecided: 2, pending: 7, unmeasurable: 9 });
  expect(satisfaction(tally)).toBe(0.75);
  expect(satisfactionRange(tally)).toEqual({ lower: 0.6, upper: 0.8 });
  expect(isMostlyUndecided(tally)).toBe(false);
});

test("with nothing decided there is no rate, and the range is everything", () => {
  const tally = aTally({ undecided: 4 });
  expect(satisfaction(tally)).toBeNull();
  expect(satisfactionRange(tally)).toEqual({ lower: 0, upper: 1 });
  expect(isMostlyUndecided(tally)).toBe(true);
});

test("with nothing measurable there is no range", () => {
  expect(satisfactionRange(aTally({ unmeasurable: 3, pending: 1 }))).toBeNull();
});

test("a small sample in either period gives no change, however large the swing", () => {
  expect(satisfactionChange(aTally({ call: 9, undecided: 50 }), aTally({ pass: 500 }))).toBeNull();
  expect(satisfactionChange(aTally({ call: 500 }), aTally({ pass: 9 }))).toBeNull();
});

test("the same fall is chance among ten conversations, and real among two hundred", () => {
  const fall = (scale: number) =>
    satisfactionChange(
      aTally({ pass: 6 * scale, call: 4 * scale }),
      aTally({ pass: 8 * scale, call: 2 * scale }),
    );
  expect(fall(1)).toEqual({ difference: expect.closeTo(-0.2), beyondChance: false });
  expect(fall(20)).toEqual({ difference: expect.closeTo(-0.2), beyondChance: true });
});
