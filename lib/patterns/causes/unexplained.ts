import type { ReadCall } from "@/lib/model/reading";
import { foundNothing } from "@/lib/model/reading";
import type { Result } from "@/lib/model/results";
import { isFreeText, sentValues } from "@/lib/rules/arguments";
import type { NonEmpty } from "@/lib/util/collections";
import { lastOf } from "@/lib/util/collections";
import type { Diagnosis } from "./diagnoses";
import { toolBehind } from "./diagnoses";

/* Causes for where nobody has said why: no grader has spoken, or a reviewer left no note. */

const SQL_READ = /^\s*(?:select|with)\s/i;
const SQL_LITERAL = /'([^']{1,200})'/;

/** The words that were searched for, or else the first thing that was named. Of SQL, its first text. */
function soughtBy(call: ReadCall): string | null {
  const sent = sentValues(call);
  const text = (sent.find(isFreeText) ?? sent[0])?.text ?? "";
  const sought = SQL_READ.test(text) ? (SQL_LITERAL.exec(text)?.[1] ?? "") : text;
  return sought.replace(/^[*%/]{1,9}|[*%]{1,9}$/g, "") || null;
}

/** The last call found nothing, and the agent went no further. */
export function emptyEnding(calls: NonEmpty<ReadCall>): Diagnosis | null {
  const last = lastOf(calls);
  if (!foundNothing(last)) return null;
  const { server, tool } = last;
  return {
    tool,
    wording: null,
    subject: soughtBy(last),
    cause: {
      kind: "failure",
      server,
      key: ["ending", tool],
      headline: "{tools} finds nothing, and the agent stops there",
      whatToFix:
        "Read what was sought. If it exists, widen the search. If not, have the reply say what was searched and what to try.",
      result: null,
      part: null,
    },
  };
}

const FOUND: Partial<Record<Result, string>> = {
  misrouted_tool: "Reviewers found that agents choose {tools} for the wrong job",
  bad_arguments: "Reviewers found that agents ask {tools} for the wrong thing",
  tool_fault: "Reviewers found wrong answers from {tools}",
  multipart_dropped: "Reviewers found that agents drop part of the ask",
  missing_data: "Reviewers found content missing from {tools}",
  capability_gap: "Reviewers found asks that no tool can serve",
};

export function unexplained(calls: NonEmpty<ReadCall>, result: Result | null): Diagnosis {
  const { server } = lastOf(calls);
  const tool = toolBehind(result, lastOf(calls));
  return {
    tool,
    wording: null,
    cause: {
      kind: "failure",
      server,
      key: ["unexplained", result, tool],
      headline: (result && FOUND[result]) ?? "Reviewers found failures that end on {tools}",
      whatToFix: "Read the examples. A note on a label says why, and sorts these into causes.",
      result,
      part: null,
    },
  };
}
