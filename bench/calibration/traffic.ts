import type { Random } from "@/lib/calibration/random";
import type { LabelVerdict, Stratum } from "@/lib/model/label";

/** A grader, by its chances of each mistake. */
export interface SimulatedJudge {
  falsePass: number;
  falseFail: number;
  undecided: number;
}

export interface Traffic {
  /** The true rate at the start and at the end. It moves evenly between them. */
  satisfied: [number, number];
  /** The share of conversations, all of them failures, of which reviewers cannot tell. */
  unclear?: number;
}

export interface SimulatedConversation {
  /** From 0 at the start of the period to 1 at its end. */
  time: number;
  satisfied: boolean;
  label: LabelVerdict;
}

const PARTIAL_SHARE = 0.1;

export function generateTraffic(
  { satisfied: [first, last], unclear = 0 }: Traffic,
  size: number,
  random: Random,
): SimulatedConversation[] {
  return Array.from({ length: size }, (_, index) => {
    const time = index / size;
    const lot = random();
    const satisfied = lot < first + (last - first) * time;
    if (satisfied) return { time, satisfied, label: "pass" };
    return { time, satisfied, label: lot > 1 - unclear ? "cant_tell" : "fail" };
  });
}

export function gradeWith(
  judge: SimulatedJudge,
  { satisfied }: SimulatedConversation,
  random: Random,
): Stratum {
  if (random() < judge.undecided) return "undecided";
  const passes = satisfied ? random() >= judge.falseFail : random() < judge.falsePass;
  if (!passes) return "fail";
  return random() < PARTIAL_SHARE ? "partial" : "pass";
}
