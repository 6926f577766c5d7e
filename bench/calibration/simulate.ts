import { measureRound } from "@/lib/calibration/corrected";
import { marginOf } from "@/lib/calibration/labels-needed";
import { measurePart, weigh, weighEvenly } from "@/lib/calibration/measured-rate";
import type { Random } from "@/lib/calibration/random";
import { seededRandom } from "@/lib/calibration/random";
import { drawEvenly, drawSample } from "@/lib/calibration/sampler";
import type { Stratum } from "@/lib/model/label";
import { byStratum, WEEKLY_SAMPLE } from "@/lib/model/label";
import { extend, groupBy, sum } from "@/lib/util/collections";
import type { Scenario } from "./scenarios";
import type { SimulatedConversation } from "./traffic";
import { generateTraffic, gradeWith } from "./traffic";

/** Means over the runs in which an interval was shown. The error is the figure minus the truth. */
export interface Coverage {
  shown: number;
  covered: number;
  error: number;
  margin: number;
}

type Member = SimulatedConversation & { stratum: Stratum };

const sizesOf = (members: readonly Member[]) =>
  byStratum((name) => members.filter(({ stratum }) => stratum === name).length);

function reviewRound(members: Member[], labels: number, random: Random) {
  const sizes = sizesOf(members);
  return weigh(sizes, drawSample(sizes, members, random, labels));
}

/** Each week is busier than the one before. */
function reviewWeeks(members: Member[], labels: number, random: Random) {
  const weeks = groupBy(members, ({ time }) =>
    Math.floor((Math.sqrt(time) * labels) / WEEKLY_SAMPLE),
  );
  return [...weeks.values()].flatMap((week) => {
    const sizes = sizesOf(week);
    return weighEvenly(sizes, drawEvenly(sizes, week, random, WEEKLY_SAMPLE));
  });
}

function runOnce(
  { traffic, judges, slice, weekly = false }: Scenario,
  labels: number,
  random: Random,
) {
  const members = generateTraffic(traffic, random).map((conversation) => {
    const judge = judges[Math.floor(conversation.time * judges.length)];
    if (!judge) throw new Error("A scenario needs a judge.");
    return extend(conversation, { stratum: gradeWith(judge, conversation, random) });
  });
  const sample = (weekly ? reviewWeeks : reviewRound)(members, labels, random);
  const measured = slice
    ? measurePart(sample.filter(slice))
    : measureRound({ sizes: sizesOf(members), weekly }, sample);
  if (!measured) return [];

  const meant = slice ? members.filter(slice) : members;
  const truth = meant.filter(({ satisfied }) => satisfied).length / meant.length;
  const { rate, lower, upper } = measured;
  const isCovered = lower - Number.EPSILON <= truth && truth <= upper + Number.EPSILON;
  return { covered: Number(isCovered), error: rate - truth, margin: marginOf(measured) };
}

/** Each run makes new traffic, and has reviewers give so many labels. */
export function simulate(scenario: Scenario, labels: number, runs: number): Coverage {
  const random = seededRandom(`${scenario.name}, ${labels} labels`);
  const results = Array.from({ length: runs }, () => runOnce(scenario, labels, random)).flat();
  const mean = (figure: "covered" | "error" | "margin") =>
    sum(results.map((result) => result[figure])) / results.length;
  return {
    shown: results.length / runs,
    covered: mean("covered"),
    error: mean("error"),
    margin: mean("margin"),
  };
}
