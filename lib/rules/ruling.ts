import type { Catalogue } from "@/lib/model/catalogue";
import type { Evidence, Ruling, Witness } from "@/lib/model/grade";
import { cameUpShort, type ReadCall } from "@/lib/model/reading";
import type { Result } from "@/lib/model/results";
import { plural, truncate } from "@/lib/util/text";

/** All that a grade by the rules depends on. */
export interface RuleInput {
  /** In order. */
  calls: readonly ReadCall[];
  /** The tool lists in force for the calls' servers. */
  catalogues: readonly Catalogue[];
  witnesses: readonly Witness[];
}

export function decide(result: Result, rule: string, reason: string, evidence: Evidence[]): Ruling {
  return { result, rule, reason, evidence, infra: false };
}

export function abstain(rule: string, reason: string, evidence: Evidence[] = []): Ruling {
  return { result: null, rule, reason, evidence, infra: false };
}

/** `resolved`, or after recovery when one of the calls before the answer got nothing. */
export function pass(
  rule: string,
  reason: string,
  evidence: Evidence[],
  before: readonly ReadCall[],
): Ruling {
  const setbacks = before.filter(cameUpShort);
  const [setback] = setbacks;
  if (!setback) return decide("resolved", rule, reason, evidence);
  return decide(
    "resolved_after_recovery",
    rule,
    `${reason} Before that, ${plural(setbacks.length, "call")} failed or came back empty.`,
    [inOutput(setback, "An earlier attempt got nothing."), ...evidence],
  );
}

const MAX_QUOTE = 160;

/** The first line, cut with no ellipsis so that the page can still find it. */
function openingOf(text: string): string | null {
  const [line = ""] = text.trimStart().slice(0, MAX_QUOTE).split("\n");
  return line.replace(/[\uD800-\uDBFF]$/, "").trimEnd() || null;
}

/** Quotes the first of the passages that the output has verbatim. */
export function inOutput(call: ReadCall, note: string, passages = [call.reading.text]): Evidence {
  const quotes = passages.flatMap((passage) => openingOf(passage) ?? []);
  const quote = quotes.find((passage) => call.reading.text.includes(passage)) ?? null;
  const isInError = call.error !== null && typeof call.error !== "boolean";
  return { callId: call.id, part: isInError ? "error" : "response", quote, note };
}

export function inArguments(call: ReadCall, note: string, value: string | null): Evidence {
  return { callId: call.id, part: "arguments", quote: value && openingOf(value), note };
}

export function inAsk(
  calls: readonly ReadCall[],
  ask: string,
  passage: string,
  note: string,
): Evidence[] {
  const call = calls.find((candidate) => candidate.ask === ask);
  return call ? [{ callId: call.id, part: "ask", quote: openingOf(passage), note }] : [];
}

/** Someone else's words, short enough to stand in a sentence of ours. */
export function quoted(text: string): string {
  return `“${truncate(text.slice(0, 200).replace(/\s+/g, " ").trim(), 80)}”`;
}
