import type { NonEmpty } from "@/lib/util/collections";
import { lastOf } from "@/lib/util/collections";
import type { Fraction } from "@/lib/util/statistics";
import type { ReadCall } from "./reading";

/** Which way the estimate leans, for a conversation without a verdict. */
export const LIKELY = ["served", "failed"] as const;
export type Likely = (typeof LIKELY)[number];

export const LIKELY_LABELS: Record<Likely, string> = {
  served: "Likely served",
  failed: "Likely failed",
};

export const EVEN_CHANCE = 0.5;

/** `chance` is that the user was served. */
export function likelyOf(chance: number): Likely {
  return chance < EVEN_CHANCE ? "failed" : "served";
}

/** What a conversation's last call gave. */
export const ENDINGS = ["error", "nothing", "other"] as const;
export type Ending = (typeof ENDINGS)[number];

export const ENDING_LABELS: Record<Ending, string> = {
  error: "On an error",
  nothing: "On nothing",
  other: "On a reply",
};

export function endingOf(calls: NonEmpty<ReadCall>): Ending {
  const { gave } = lastOf(calls).reading;
  return gave === "error" || gave === "nothing" ? gave : "other";
}

/** A cue's weight is its starting weight times `trust`, plus what has been learned of it. */
export interface Weights {
  trust: number;
  /** By a hash of the cue, since cues hold names and words of the traffic. */
  learned: Record<string, number>;
}

/** How many of the served users and of the failed ones were told right. */
export interface Accuracy {
  served: Fraction;
  failed: Fraction;
}

/** What came of fitting the estimate to a project's labels and judge's verdicts. */
export interface Fit {
  labels: number;
  verdicts: number;
  /** On examples that it had not seen. Null while there are too few to learn from. */
  accuracy: { learned: Accuracy; byEnding: Accuracy } | null;
  /** What was learned beat going by the ending. */
  isUsed: boolean;
}

/** As a sentence. */
export function describeReasons(reasons: readonly string[]): string {
  return reasons.map((reason) => `It ${reason}.`).join(" ");
}
