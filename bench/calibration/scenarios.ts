import type { SimulatedConversation, SimulatedJudge, Traffic } from "./traffic";

export interface Scenario {
  name: string;
  traffic: Traffic;
  /** The grader at the draw. Of several, each has graded an equal stretch of the period. */
  judges: SimulatedJudge[];
  /** The rate is of these conversations only, as under a filter. */
  slice?: (conversation: SimulatedConversation) => boolean;
  /** The labels come from weekly samples, in weeks of uneven traffic, and not from one round. */
  weekly?: boolean;
}

const HARSH = { falsePass: 0.05, falseFail: 0.3, undecided: 0.05 };
const LENIENT = { falsePass: 0.7, falseFail: 0.02, undecided: 0.05 };
const VERY_HARSH = { falsePass: 0.02, falseFail: 0.45, undecided: 0.05 };
const ALWAYS_PASS = { falsePass: 1, falseFail: 0, undecided: 0 };
const NO_JUDGE = { falsePass: 0, falseFail: 0, undecided: 1 };
const ESTIMATE = { ...NO_JUDGE, estimate: 0.8 };
const STEADY: Traffic = { satisfied: [0.7, 0.7] };
const FALLING: Traffic = { satisfied: [0.9, 0.4] };
const WITH_CUSTOMER: Traffic = { ...STEADY, customer: { share: 0.4, satisfied: 0.2 } };

export const UNSTRATIFIED: Scenario = {
  name: "No judge and no estimate",
  traffic: { satisfied: [0.6, 0.6] },
  judges: [NO_JUDGE],
};
export const STRATIFIED: Scenario = {
  ...UNSTRATIFIED,
  name: "No judge, and an estimate that is 80% right",
  judges: [ESTIMATE],
};

/** The interval is meant to hold in each of these. */
export const SCENARIOS: Scenario[] = [
  { name: "A harsh judge", traffic: STEADY, judges: [HARSH] },
  { name: "A lenient judge", traffic: STEADY, judges: [LENIENT] },
  { name: "A judge that passes everything", traffic: STEADY, judges: [ALWAYS_PASS] },
  { name: "A harsh judge, 95% satisfied", traffic: { satisfied: [0.95, 0.95] }, judges: [HARSH] },
  UNSTRATIFIED,
  STRATIFIED,
  { name: "Only 60 conversations", traffic: { ...STEADY, size: 60 }, judges: [ESTIMATE] },
  {
    name: "A third of failures can't be told",
    traffic: { ...STEADY, unclear: 0.1 },
    judges: [HARSH],
  },
  { name: "Traffic falls, and the judge changes", traffic: FALLING, judges: [VERY_HARSH, HARSH] },
  {
    name: "Slice: a customer whose failures the judge misses",
    traffic: WITH_CUSTOMER,
    judges: [HARSH],
    slice: ({ isCustomers }) => isCustomers,
  },
  {
    name: "Slice: the later half of traffic that falls",
    traffic: FALLING,
    judges: [HARSH],
    slice: ({ time }) => time >= 0.5,
  },
  { name: "Later weeks, as traffic falls", traffic: FALLING, judges: [HARSH], weekly: true },
  {
    name: "Later weeks, 95% satisfied",
    traffic: { satisfied: [0.95, 0.95] },
    judges: [ESTIMATE],
    weekly: true,
  },
  {
    name: "Later weeks, of one customer",
    traffic: WITH_CUSTOMER,
    judges: [HARSH],
    weekly: true,
    slice: ({ isCustomers }) => isCustomers,
  },
];
