import type { Result } from "@/lib/model/results";
import type { ReportCategory } from "@/lib/model/signals";
import type { Examined, Occurrence } from "@/lib/patterns/source";

/** The result only says whose it is to fix, and how large a job. */
const COMPLAINTS: Record<ReportCategory, { about: string; result: Result | null }> = {
  missing_data: { about: "missing data in", result: "missing_data" },
  ambiguous_semantics: { about: "an ambiguous field in", result: null },
  pagination: { about: "too much paging in", result: null },
  cross_tool_mismatch: { about: "answers that disagree with", result: null },
  misleading_description: { about: "a misleading description of", result: "misrouted_tool" },
  missing_capability: { about: "a capability that is missing from", result: "capability_gap" },
  other: { about: "a problem with", result: null },
};

export function reports({ observed }: Examined): Occurrence[] {
  return observed.reports.map(({ callId, server, category, tool }) => ({
    cause: {
      kind: "report",
      server,
      key: [category, tool],
      headline: `Agents report ${COMPLAINTS[category].about} {tools}`,
      whatToFix:
        "Read the agents' reasoning in the examples: it says what they expected, and what would have helped.",
      result: COMPLAINTS[category].result,
      part: null,
    },
    tool,
    wording: null,
    effect: "unknown",
    callIds: [callId],
  }));
}
