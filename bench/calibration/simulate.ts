import { rawRateOf } from "@/lib/calibration/corrected";
import { estimateRate, weigh } from "@/lib/calibration/estimator";
import { marginOf } from "@/lib/calibration/labels-needed";
import { type Random, seededRandom } from "@/lib/calibration/random";
import { drawSample } from "@/lib/calibration/sampler";
import { byStratum } from "@/lib/model/label";
import { sum } from "@/lib/util/collections";
import type { Scenario } from "./scenarios";
import { generateTraffic, gradeWith, type SimulatedJudge, type Traffic } from "./traffic";

const CONVERSATIONS = 2_000;

/** Means over the runs. The errors are signed: the figure minus the truth. */
export interface Coverage {
  covered: number;
  rawError: number;
  correctedError: number;
  margin: number;
}

function gradedPeriod(traffic: Traffic, judges: readonly SimulatedJudge[], random: Random) {
  const members = generateTraffic(traffic, CONVERSATIONS, random).map((conversation) => {
    const judge = judges[Math.floor(conversation.time * judges.length)];
    if (!judge) throw new Error("A scenario needs a judge.");
    return { conversation, stratum: gradeWith(judge, conversation, random) };
  });
  return {
    members,
    sizes: byStratum((name) => members.filter(({ stratum }) => stratum === name).length),
    truth: members.filter(({ conversation }) => conversation.satisfied).length / CONVERSATIONS,
  };
}

function runOnce({ traffic, judges, projectOnto }: Scenario, labels: number, random: Random) {
  const round = gradedPeriod(traffic, judges, random);
  const reviewed = drawSample(round.sizes, round.members, random, labels);
  const sample = weigh(round.sizes, reviewed).map(({ conversation, stratum, weight }) => ({
    verdict: conversation.label,
    stratum: projectOnto ? gradeWith(projectOnto.judge, conversation, random) : stratum,
    weight,
  }));
  const { sizes, truth } = projectOnto
    ? gradedPeriod(projectOnto.traffic, [projectOnto.judge], random)
    : round;

  const estimate = estimateRate(sizes, sample);
  const raw = rawRateOf(sizes);
  if (!estimate || raw === null) throw new Error("A run gave no rate.");
  return {
    covered: Number(estimate.lower <= truth && truth <= estimate.upper),
    rawError: raw - truth,
    correctedError: estimate.rate - truth,
    margin: marginOf(estimate),
  };
}

/** Each run makes new traffic, and has reviewers label the start of a new round. */
export function simulate(scenario: Scenario, labels: number, runs: number): Coverage {
  const random = seededRandom(`${scenario.name}, ${labels} labels`);
  const results = Array.from({ length: runs }, () => runOnce(scenario, labels, random));
  const mean = (figure: keyof Coverage) => sum(results.map((result) => result[figure])) / runs;
  return {
    covered: mean("covered"),
    rawError: mean("rawError"),
    correctedError: mean("correctedError"),
    margin: mean("margin"),
  };
}
