import type { Evidence } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import type { Result } from "@/lib/model/results";
import type { Examined, Occurrence } from "@/lib/patterns/source";

/** A conversation that failed, with its grade laid open. */
export interface Failure extends Pick<Examined, "calls" | "catalogues"> {
  result: Result;
  rule: string | null;
  reason: string;
  evidence: Evidence[];
  /** See `citedCalls`. */
  cited: ReadCall[];
}

export type Diagnosis = Pick<Occurrence, "cause" | "tool" | "wording">;
