import { expect, it } from "vitest";
import { chanceOfExcess } from "@/lib/util/statistics";
import { hasDropped, hasRegressed, sampleSizeFor } from "./statistics";

/** Lehmer's generator, so that every run draws the same. */
function sampler(seed: number) {
  let state = seed;
  return (rate: number, total: number) => {
    let count = 0;
    for (let drawn = 0; drawn < total; drawn++) {
      state = (state * 48271) % 2147483647;
      if (state / 2147483647 < rate) count++;
    }
    return { count, total };
  };
}

function shareOfTrials(trial: () => boolean): number {
  return Array.from({ length: 1000 }, trial).filter(Boolean).length / 1000;
}

it("agrees with Fisher's tea-tasting experiment", () => {
  expect(chanceOfExcess({ count: 3, total: 4 }, { count: 1, total: 4 })).toBeCloseTo(17 / 70);
  expect(chanceOfExcess({ count: 4, total: 4 }, { count: 0, total: 4 })).toBeCloseTo(1 / 70);
});

it.each([0.05, 0.2, 0.5])("at a rate of %s, verifies real fixes and few false ones", (rate) => {
  const draw = sampler(1);
  const isVerified = (rateAfter: number) => {
    const before = draw(rate, 500);
    return hasDropped(before, draw(rateAfter, sampleSizeFor(before) ?? 0));
  };
  expect(shareOfTrials(() => isVerified(rate))).toBeLessThan(0.04);
  expect(shareOfTrials(() => isVerified(rate / 5))).toBeGreaterThan(0.8);
});

it("seldom cries regression over 50 looks at a steady rate", () => {
  const draw = sampler(2);
  const criesWolf = () => {
    const verified = draw(0.04, 60);
    return Array.from({ length: 50 }).some(() => hasRegressed(verified, draw(0.04, 60)));
  };
  expect(shareOfTrials(criesWolf)).toBeLessThan(0.02);
});

it("takes no stray failure for a regression, however clean the record", () => {
  expect(hasRegressed({ count: 0, total: 5000 }, { count: 2, total: 2 })).toBe(false);
  expect(hasRegressed({ count: 0, total: 20 }, { count: 9, total: 20 })).toBe(true);
});
