import { expect, test } from "vitest";
import { byStratum } from "@/lib/model/label";
import { measureAgreement } from "./agreement";
import { labelsNeeded } from "./labels-needed";
import { measureRate } from "./measured-rate";
import { seededRandom } from "./random";
import { drawSample } from "./sampler";

const sizes = (given) => ({ ...byStratum(() => 0), ...given });
const times = (count, item) => Array.from({ length: count }, () => ({ weight: 1, ...item }));
const labelled = (stratum, satisfied, failed, unsure = 0) => [
  ...times(satisfied, { stratum, verdict: "pass" }),
  ...times(failed, { stratum, verdict: "fail" }),
  ...times(unsure, { stratum, verdict: "cant_tell" }),
];
const TWO_STRATA = [...labelled("pass", 24, 1), ...labelled("fail", 7, 18)];

test("joins the Wilson intervals of the strata", () => {
  expect(measureRate(sizes({ pass: 800, fail: 200 }), TWO_STRATA)).toEqual({
    rate: expect.closeTo(0.824, 5),
    lower: expect.closeTo(0.69666, 4),
    upper: expect.closeTo(0.87118, 4),
    labels: 50,
  });
});

test("a stratum without labels widens the bounds by its whole weight", () => {
  const { lower, upper } = measureRate(
    sizes({ pass: 800, fail: 200, undecided: 1_000 }),
    TWO_STRATA,
  );
  expect([lower, upper]).toEqual([
    expect.closeTo(0.69666 / 2, 4),
    expect.closeTo(0.87118 / 2 + 0.5, 4),
  ]);
});

test("“can't tell” widens the bounds both ways, and leaves the rate", () => {
  const population = sizes({ undecided: 500 });
  const unsure = measureRate(population, labelled("undecided", 20, 20, 10));
  expect(unsure.rate).toBe(0.5);
  expect(unsure.lower).toBe(measureRate(population, labelled("undecided", 20, 30)).lower);
  expect(unsure.upper).toBe(measureRate(population, labelled("undecided", 30, 20)).upper);
});

test("an even split needs the textbook number of labels for ±5 points", () => {
  const { more } = labelsNeeded(sizes({ undecided: 50_000 }), labelled("undecided", 25, 25));
  expect(50 + more).toBe(381);
});

test("the first ten of a sample cover every verdict, however rare", () => {
  const population = sizes({ pass: 900, partial: 2, fail: 8, undecided: 90 });
  const members = Object.entries(population).flatMap(([stratum, size]) => times(size, { stratum }));
  const first = drawSample(population, members, seededRandom("a")).slice(0, 10);
  expect(new Set(first.map(({ stratum }) => stratum)).size).toBe(4);
});

test("a grader that passes everything looks bad, even where most are satisfied", () => {
  const pairs = [
    ...times(95, { label: "pass", grade: "pass" }),
    ...times(5, { label: "fail", grade: "pass" }),
  ];
  expect(measureAgreement(pairs)).toMatchObject({
    kappa: 0,
    balancedAccuracy: 0.5,
    falsePasses: { share: 1 },
  });
});

test("kappa is Cohen's, and counts each pair by its weight", () => {
  const pairs = [
    { label: "pass", grade: "partial", weight: 20 },
    { label: "pass", grade: "fail", weight: 5 },
    { label: "fail", grade: "pass", weight: 10 },
    { label: "fail", grade: "fail", weight: 15 },
  ] as const;
  expect(measureAgreement(pairs).kappa).toBeCloseTo(0.4);
});

test("what is labelled is certain, so the interval closes as the labels near the whole", () => {
  const all = labelled("undecided", 12, 8);
  expect(measureRate(sizes({ undecided: 20 }), all)).toMatchObject({ lower: 0.6, upper: 0.6 });
  expect(measureRate(sizes({ undecided: 25 }), all).lower).toBe(12 / 25);
});
