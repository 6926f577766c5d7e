import type { Result } from "./results";

export const GRADER_NAMES = ["rules", "judge"] as const;
export type GraderName = (typeof GRADER_NAMES)[number];

/** A place in a call that a grade rests on. */
export interface Evidence {
  callId: string;
  part: "ask" | "arguments" | "response" | "error";
  /** A short passage, verbatim, for the page to highlight. */
  quote: string | null;
  /** What the passage shows. */
  note: string;
}

/** What the rules make of a conversation. A null result is an abstention, and still has a reason. */
export interface Ruling {
  result: Result | null;
  /** The rule that decided, or the ground for abstaining. */
  rule: string;
  reason: string;
  evidence: Evidence[];
  /** The fault was a timeout, a 5xx or a rate limit. */
  infra: boolean;
}

/** A call, in another conversation, that showed the customer a thing which this one did not find. */
export interface Witness {
  name: string;
  callId: string;
  tool: string;
  timestamp: Date;
}
