import type { JsonObject } from "@/lib/util/json";
import type { ToolDefinition } from "./catalogue";

export const CASE_KINDS = ["failure", "known_answer", "probe"] as const;
export type CaseKind = (typeof CASE_KINDS)[number];

export const CASE_KIND_LABELS: Record<CaseKind, string> = {
  failure: "Confirmed failure",
  known_answer: "Known answer",
  probe: "Contract probe",
};

export interface PlannedCall {
  tool: string;
  arguments: JsonObject;
}

export const FIELD_TYPES = ["string", "number", "boolean", "array", "object"] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export interface TypedField {
  /** A path, such as results[].owner. */
  field: string;
  /** Any one of these will do, and so will null. */
  types: FieldType[];
}

/** What must hold, beyond an answer that is neither an error nor empty. */
export interface Expectation {
  /** Passages that the answer must hold. */
  contains: string[];
  /** Passages that it must not. */
  excludes: string[];
  /** Fields that must be there, and not blank. */
  filled: string[];
  /** The fewest rows that will do. */
  rows: number | null;
  /** The tool that a model must choose. */
  tool: string | null;
  /** Fields that must be there, and of the right type. */
  typed?: TypedField[];
  /** The largest that one output may be. */
  maxBytes?: number;
}

export const NO_EXPECTATION: Expectation = {
  contains: [],
  excludes: [],
  filled: [],
  rows: null,
  tool: null,
};

export const RUN_MODES = ["replay", "model"] as const;
export type RunMode = (typeof RUN_MODES)[number];

export const RUN_MODE_LABELS: Record<RunMode, string> = {
  replay: "Replay",
  model: "Model-driven",
};

/** `error`: the try could not be made, so it says nothing of the server. */
export const CASE_STATUSES = ["passed", "failed", "error", "skipped"] as const;
export type CaseStatus = (typeof CASE_STATUSES)[number];

export const CASE_STATUS_LABELS: Record<CaseStatus, string> = {
  passed: "Passed",
  failed: "Failed",
  error: "Could not run",
  skipped: "Skipped",
};

/** A call that a try made, or that it was not allowed to make. */
export interface TriedCall {
  tool: string;
  /** As JSON text, cut short. */
  arguments: string;
  output: "answer" | "empty" | "error" | "lost" | "unseen" | "withheld";
  excerpt: string;
}

export interface Attempt {
  status: CaseStatus;
  reason: string;
  calls: TriedCall[];
  /** What the model told the user. Null in a replay. */
  answer: string | null;
  milliseconds: number;
}

/** What the server said of itself when a run connected. */
export interface ServerSnapshot {
  name: string;
  version: string;
  tools: ToolDefinition[];
}
