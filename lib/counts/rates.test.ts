import { expect, test } from "vitest";
import { aTally } from "@/test/tallies";
import { describeBasis } from "./basis";
import { satisfaction, satisfactionChange, satisfactionRange, unservedIn } from "./rates";
import { formatSatisfaction } from "./wording";

const ALONE = { compared: 1, judgeChanged: false };

test("a rate covers all the measurable, and the undecided count by their chances", () => {
  const estimates = { undecided: 2, likely_served: 1, likely_failed: 1, chance_points: 90 };
  const tally = aTally({ pass: 5, partial: 1, call: 2, ...estimates, pending: 7, unmeasurable: 9 });
  expect(satisfaction(tally)).toBeCloseTo(0.69);
  expect(satisfactionRange(tally)).toEqual({ lower: 0.6, upper: 0.8 });
  expect(formatSatisfaction(tally)).toBe("≈69%");
  expect(describeBasis({ ...tally, by_reviewer: 3 })).toBe(
    "3 labelled, 5 by the rules, 2 estimated",
  );
});

test("there is no rate of the decided alone, while the rest await their estimates", () => {
  expect(satisfaction(aTally({ pass: 95, undecided: 40 }))).toBeNull();
});

test("with nothing measurable there is no range", () => {
  expect(satisfactionRange(aTally({ unmeasurable: 3, pending: 1 }))).toBeNull();
});

test("a small sample in either period gives no change, however large the swing", () => {
  expect(satisfactionChange(aTally({ call: 9 }), aTally({ pass: 500 }), ALONE)).toBeNull();
  expect(satisfactionChange(aTally({ call: 500 }), aTally({ pass: 9 }), ALONE)).toBeNull();
});

const fall = (scale: number, scrutiny = ALONE) =>
  satisfactionChange(
    aTally({ pass: 6 * scale, call: 4 * scale }),
    aTally({ pass: 8 * scale, call: 2 * scale }),
    scrutiny,
  );

test("the same fall is chance among ten conversations, and real among a hundred", () => {
  expect(fall(1)).toMatchObject({ difference: expect.closeTo(-0.2), isClear: false });
  expect(fall(10)).toMatchObject({ difference: expect.closeTo(-0.2), isClear: true });
});

test("it is not clear as the worst of two hundred, or across a change of grader", () => {
  expect(fall(10, { ...ALONE, compared: 200 }).isClear).toBe(false);
  expect(fall(1_000, { ...ALONE, judgeChanged: true }).isClear).toBe(false);
});

test("a fall from estimates to verdicts is not clear, but a few labels do not hide one", () => {
  const estimated = (chance: number, more = {}) =>
    aTally({ undecided: 200, likely_served: 200, chance_points: 200 * chance, ...more });
  const judged = aTally({ pass: 60, call: 140, by_judge: 200 });
  expect(satisfactionChange(judged, estimated(80), ALONE)).toMatchObject({
    isClear: false,
    graderChanged: true,
  });
  const someLabelled = estimated(55, { call: 20, by_reviewer: 20 });
  expect(satisfactionChange(someLabelled, estimated(80), ALONE).isClear).toBe(true);
});

test("a judge's sample moves the rate only by how far the estimate was off on it", () => {
  // A fifth was sampled. All have a chance of 0.8, so each of the sampled stands for 4 others.
  const sample = (pass: number) =>
    aTally({
      ...{ pass, call: 20 - pass, sampled: 20, by_judge: 20 },
      ...{ behind_pass: 4 * pass, behind_fail: 4 * (20 - pass), behind_points: 4 * 20 * 80 },
      ...{ undecided: 80, unsampled: 80, likely_served: 80, chance_points: 80 * 80 },
    });
  expect(satisfaction(sample(16))).toBeCloseTo(0.8);
  expect(unservedIn(sample(16))).toBeCloseTo(20);
  expect(satisfaction(sample(6))).toBeCloseTo(0.3);
});
