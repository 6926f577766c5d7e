import type { Random } from "@/lib/calibration/random";
import type { LabelVerdict, Stratum } from "@/lib/model/label";

/** A grader, by its chances of each mistake. */
export interface SimulatedJudge {
  falsePass: number;
  falseFail: number;
  undecided: number;
  /** How often the estimate is right about what it leaves undecided. Without it there is none. */
  estimate?: number;
}

export interface Traffic {
  /** The true rate at the start and at the end. It moves evenly between them. */
  satisfied: [number, number];
  /** The share of conversations, all of them failures, of which reviewers cannot tell. */
  unclear?: number;
  size?: number;
  /** One customer's share of it and true rate. The grader takes all their conversations for served. */
  customer?: { share: number; satisfied: number };
}

export interface SimulatedConversation {
  /** From 0 at the start of the period to 1 at its end. */
  time: number;
  isCustomers: boolean;
  satisfied: boolean;
  verdict: LabelVerdict;
}

const PARTIAL_SHARE = 0.1;

export function generateTraffic(traffic: Traffic, random: Random): SimulatedConversation[] {
  const {
    satisfied: [first, last],
    unclear = 0,
    size = 2_000,
    customer,
  } = traffic;
  return Array.from({ length: size }, (_, index) => {
    const time = index / size;
    const isCustomers = customer !== undefined && random() < customer.share;
    const lot = random();
    const satisfied = lot < (isCustomers ? customer.satisfied : first + (last - first) * time);
    const unserved = lot > 1 - unclear ? "cant_tell" : "fail";
    return { time, isCustomers, satisfied, verdict: satisfied ? "pass" : unserved };
  });
}

export function gradeWith(
  judge: SimulatedJudge,
  { satisfied, isCustomers }: SimulatedConversation,
  random: Random,
): Stratum {
  if (isCustomers) return "pass";
  if (random() < judge.undecided) {
    if (judge.estimate === undefined) return "undecided";
    return random() < judge.estimate === satisfied ? "likely_served" : "likely_failed";
  }
  const passes = satisfied ? random() >= judge.falseFail : random() < judge.falsePass;
  if (!passes) return "fail";
  return random() < PARTIAL_SHARE ? "partial" : "pass";
}
