/** The stages at which a conversation can fail, in the order that a reviewer asks about them. */
export const STAGES = ["selection", "call", "response", "value", "unmet_demand"] as const;
export type Stage = (typeof STAGES)[number];

export const RESULTS = [
  "resolved",
  "resolved_after_recovery",
  "resolved_partially",
  "misrouted_tool",
  "bad_arguments",
  "tool_fault",
  "multipart_dropped",
  "missing_data",
  "capability_gap",
] as const;
export type Result = (typeof RESULTS)[number];

/** The first three follow from a result. The rest never count as a pass or a failure. */
export const VERDICTS = [
  "pass",
  "partial",
  "fail",
  "undecided",
  "pending",
  "unmeasurable",
] as const;
export type Verdict = (typeof VERDICTS)[number];
export type DecidedVerdict = Extract<Verdict, "pass" | "partial" | "fail">;

export const DECIDED_VERDICTS: Verdict[] = ["pass", "partial", "fail"];
export const MEASURABLE_VERDICTS: Verdict[] = [...DECIDED_VERDICTS, "undecided"];

export type BreakPoint = "selection" | "formulation" | "infra" | "retrieval" | "synthesis";
export type Owner = "engineering" | "customer_success" | "product";

export interface ResultMeaning {
  label: string;
  verdict: DecidedVerdict;
  stage: Stage | null;
  breakPoint: BreakPoint | null;
  owner: Owner | null;
  whatToFix: string | null;
}

const NOTHING_BROKE = { stage: null, breakPoint: null, owner: null, whatToFix: null };

/** A grader or reviewer picks a result. Everything else follows from this table. */
export const RESULT_TABLE: Record<Result, ResultMeaning> = {
  resolved: { label: "Resolved", verdict: "pass", ...NOTHING_BROKE },
  resolved_after_recovery: { label: "Resolved after recovery", verdict: "pass", ...NOTHING_BROKE },
  resolved_partially: { label: "Resolved partially", verdict: "partial", ...NOTHING_BROKE },
  misrouted_tool: {
    label: "Misrouted tool",
    verdict: "fail",
    stage: "selection",
    breakPoint: "selection",
    owner: "engineering",
    whatToFix: "How tools are described, and which overlap",
  },
  bad_arguments: {
    label: "Bad arguments",
    verdict: "fail",
    stage: "call",
    breakPoint: "formulation",
    owner: "engineering",
    whatToFix: "Input schemas, and the hints for filling them",
  },
  tool_fault: {
    label: "Tool fault",
    verdict: "fail",
    stage: "response",
    breakPoint: "retrieval",
    owner: "engineering",
    whatToFix: "The tool's back end",
  },
  multipart_dropped: {
    label: "Part of the ask dropped",
    verdict: "fail",
    stage: "value",
    breakPoint: "synthesis",
    owner: "engineering",
    whatToFix: "Completion: guide the agent to every part",
  },
  missing_data: {
    label: "Missing data",
    verdict: "fail",
    stage: "value",
    breakPoint: "retrieval",
    owner: "customer_success",
    whatToFix: "The data that the tool serves",
  },
  capability_gap: {
    label: "Capability gap",
    verdict: "fail",
    stage: "unmet_demand",
    breakPoint: null,
    owner: "product",
    whatToFix: "The roadmap",
  },
};

export function stageOf(result: Result | null): Stage | null {
  return result && RESULT_TABLE[result].stage;
}

export function resultsWithVerdict(verdict: DecidedVerdict): Result[] {
  return RESULTS.filter((result) => RESULT_TABLE[result].verdict === verdict);
}

export function resultsAtStage(stage: Stage): Result[] {
  return RESULTS.filter((result) => RESULT_TABLE[result].stage === stage);
}

/** `infra` says that the fault was a timeout, a 5xx or a rate limit. */
export function breakPointOf(result: Result, infra: boolean): BreakPoint | null {
  return result === "tool_fault" && infra ? "infra" : RESULT_TABLE[result].breakPoint;
}
