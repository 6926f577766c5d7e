import type { SimulatedJudge, Traffic } from "./traffic";

export interface Scenario {
  name: string;
  /** What the round samples. */
  traffic: Traffic;
  /** The grader at the draw. Of several, each has graded an equal stretch of the period. */
  judges: SimulatedJudge[];
  /** Carries the round over to later traffic, with this grader live and the sample regraded. */
  projectOnto?: { traffic: Traffic; judge: SimulatedJudge };
}

const HARSH = { falsePass: 0.05, falseFail: 0.3, undecided: 0.05 };
const LENIENT = { falsePass: 0.7, falseFail: 0.02, undecided: 0.05 };
const VERY_HARSH = { falsePass: 0.02, falseFail: 0.45, undecided: 0.05 };
const ALWAYS_PASS = { falsePass: 1, falseFail: 0, undecided: 0 };
const STEADY: Traffic = { satisfied: [0.7, 0.7] };

/** The interval is meant to hold in each of these. */
export const SCENARIOS: Scenario[] = [
  { name: "A harsh judge", traffic: STEADY, judges: [HARSH] },
  { name: "A lenient judge", traffic: STEADY, judges: [LENIENT] },
  { name: "A judge that passes everything", traffic: STEADY, judges: [ALWAYS_PASS] },
  { name: "A harsh judge, 95% satisfied", traffic: { satisfied: [0.95, 0.95] }, judges: [HARSH] },
  { name: "80% undecided", traffic: STEADY, judges: [{ ...HARSH, undecided: 0.8 }] },
  {
    name: "A third of failures can't be told",
    traffic: { ...STEADY, unclear: 0.1 },
    judges: [HARSH],
  },
  { name: "Traffic drifts from 90% to 40%", traffic: { satisfied: [0.9, 0.4] }, judges: [HARSH] },
  {
    name: "It drifts, and the version changes midway",
    traffic: { satisfied: [0.9, 0.4] },
    judges: [VERY_HARSH, HARSH],
  },
  {
    name: "Projected after a change from harsh to lenient",
    traffic: STEADY,
    judges: [HARSH],
    projectOnto: { traffic: STEADY, judge: LENIENT },
  },
];

/** A projection assumes that a verdict means what it did in the round. Here it no longer does. */
export const BROKEN_ASSUMPTION: Scenario = {
  name: "Projected onto traffic that fell to 50%",
  traffic: STEADY,
  judges: [HARSH],
  projectOnto: { traffic: { satisfied: [0.5, 0.5] }, judge: HARSH },
};
