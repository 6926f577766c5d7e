import type { Ruling } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import {
  complaint,
  notPlain,
  otherLanguage,
  severalParts,
  unclearOutput,
  writeAsked,
} from "./abstentions";
import { badArguments } from "./bad-arguments";
import { blankField } from "./blank-field";
import { capabilityGap } from "./capability-gap";
import { examine, lookUpsIn } from "./findings";
import { namedHit } from "./named-hit";
import type { RuleInput } from "./ruling";
import { seenElsewhere } from "./seen-elsewhere";
import { serverFault } from "./server-fault";
import { unknownTool } from "./unknown-tool";

/** Raise it whenever a change could alter a ruling, so that history is graded again. */
export const RULES_VERSION = 1;

/** Decides what is plain about a measurable conversation, and otherwise says why it cannot. */
export function applyRules(input: RuleInput): Ruling {
  const { calls } = input;
  return (
    // The user got nothing, whatever was asked.
    capabilityGap(input) ??
    unknownTool(input) ??
    badArguments(input) ??
    serverFault(input) ??
    seenElsewhere(input) ??
    // The ask is more than the rules can check.
    complaint(calls) ??
    otherLanguage(calls) ??
    writeAsked(calls) ??
    gradeLookUps(calls)
  );
}

function gradeLookUps(calls: readonly ReadCall[]): Ruling {
  const lookUps = lookUpsIn(calls);
  const tooManyParts = severalParts(calls, lookUps);
  if (tooManyParts) return tooManyParts;

  const findings = lookUps?.flatMap((lookUp) => examine(lookUp, calls) ?? []) ?? [];
  const isEachFound = findings.length === lookUps?.length;
  const decided = isEachFound ? (namedHit(findings, calls) ?? blankField(findings, calls)) : null;
  return decided ?? unclearOutput(calls) ?? notPlain(calls, lookUps, findings);
}
