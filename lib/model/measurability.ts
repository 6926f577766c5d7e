import type { Call } from "./call";
import { reportsFailure, wasCancelled } from "./call-status";
import { isReport } from "./signals";

export const UNMEASURABLE_REASONS = {
  no_ask: "No call carries the user's ask.",
  no_output: "No call carries its output, or even the output's shape.",
  no_ask_or_output: "No call carries the user's ask or its output.",
} as const;
export type UnmeasurableReason = keyof typeof UNMEASURABLE_REASONS;

/** What loggers leave in place of a value that they dropped. */
const REDACTION_MARK = /^\s*[[<(*]*\s*(redacted|omitted|filtered|masked)\s*[\]>)*]*\s*$/i;

export function isRedactionMark(value: unknown): boolean {
  return typeof value === "string" && value.length < 40 && REDACTION_MARK.test(value);
}

/** A failure or a cancellation is an output too. Output that was redacted counts when its shape is known. */
export function hasOutput(call: Omit<Call, "id" | "timestamp">): boolean {
  if (isReport(call)) return false;
  const hasResponse = call.response !== null && !isRedactionMark(call.response);
  return hasResponse || call.shape !== null || reportsFailure(call) || wasCancelled(call);
}

/** Null when the conversation can be graded. */
export function whyUnmeasurable(calls: readonly Call[]): UnmeasurableReason | null {
  const asked = calls.some((call) => call.ask !== null);
  const answered = calls.some(hasOutput);
  if (asked) return answered ? null : "no_output";
  return answered ? "no_ask" : "no_ask_or_output";
}
