import type { Ruling } from "@/lib/model/grade";
import type { ReadCall } from "@/lib/model/reading";
import {
  complaint,
  notPlain,
  otherLanguage,
  severalParts,
  unaskedWrite,
  unclearOutput,
  wantedError,
  writeAsked,
} from "./abstentions";
import { badArguments } from "./bad-arguments";
import { blankField } from "./blank-field";
import { capabilityGap } from "./capability-gap";
import { examine, lookUpsIn } from "./findings";
import { listing } from "./listing";
import { namedHit } from "./named-hit";
import type { RuleInput } from "./ruling";
import { seenElsewhere } from "./seen-elsewhere";
import { serverFault } from "./server-fault";
import { unknownTool } from "./unknown-tool";

/** Raise it whenever a change could alter a ruling, so that history is graded again. */
export const RULES_VERSION = 3;

/** Decides what is plain about a measurable conversation, and otherwise says why it cannot. */
export function applyRules(input: RuleInput): Ruling {
  const { calls } = input;
  return (
    capabilityGap(input) ??
    // The error may be no failure of this user.
    wantedError(calls) ??
    // The user got nothing, whatever was asked.
    unknownTool(input) ??
    badArguments(input) ??
    serverFault(input) ??
    seenElsewhere(input) ??
    // The ask is more than the rules can check.
    complaint(calls) ??
    otherLanguage(calls) ??
    writeAsked(calls) ??
    unaskedWrite(calls) ??
    gradeLookUps(calls)
  );
}

function gradeLookUps(calls: readonly ReadCall[]): Ruling {
  const gotNothing = calls.every(({ reading }) => reading.gave !== "data");
  const lookUps = lookUpsIn(calls);
  const settled =
    (gotNothing ? unclearOutput(calls) : null) ??
    listing(calls, lookUps) ??
    severalParts(calls, lookUps);
  if (settled) return settled;

  const findings = lookUps?.flatMap((lookUp) => examine(lookUp, calls) ?? []) ?? [];
  const isEachFound = findings.length === lookUps?.length;
  const decided = isEachFound ? (namedHit(findings, calls) ?? blankField(findings, calls)) : null;
  return decided ?? unclearOutput(calls) ?? notPlain(calls, lookUps, findings);
}
