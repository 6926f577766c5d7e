import { asksOf } from "@/lib/model/call";
import { RESULT_TABLE, type Result } from "@/lib/model/results";
import type { Cause } from "@/lib/patterns/source";
import { distinct, lastOf } from "@/lib/util/collections";
import type { Diagnosis, Failure } from "./failure";
import { termsOf, wordingOf } from "./wording";

const ADVICE: Partial<Record<Result, Pick<Cause, "headline" | "part">>> = {
  misrouted_tool: {
    headline: "Agents choose {tools} for the wrong job: {wording}",
    part: "routing",
  },
  bad_arguments: { headline: "Agents ask {tools} for the wrong thing: {wording}", part: "planner" },
  tool_fault: { headline: "Wrong answers from {tools}: {wording}", part: "fallback" },
  multipart_dropped: { headline: "Agents drop part of the ask: {wording}", part: "completion" },
  missing_data: { headline: "Content is missing from {tools}: {wording}", part: null },
  capability_gap: { headline: "Unmet demand: {wording}", part: null },
};

/** The words of any reason for any failure, which would make them all look alike. */
const STOCK_TERMS = termsOf(`
  user agent asked ask wanted requested request tool call called returned response server no never
  only but nothing none available offer catalogue provide get show tell
`);

/** The last resort: failures with one result and tool, whose reasons and asks share their words. */
export function similarReasons({ result, reason, calls, cited }: Failure): Diagnosis {
  const call = cited.at(-1) ?? lastOf(calls);
  // What was left undone has no tool, and the last one that was called is incidental.
  const tool = result === "capability_gap" || result === "multipart_dropped" ? null : call.tool;
  const wording = wordingOf(reason, calls);
  const ask = wordingOf(asksOf(calls)[0] ?? "", calls);
  const stock = [...STOCK_TERMS, ...termsOf(distinct(calls.map(({ tool }) => tool)).join(" "))];
  const terms = termsOf(`${wording} ${ask}`).filter((term) => !stock.includes(term));
  const { headline = "{wording}", part = null } = ADVICE[result] ?? {};
  return {
    tool,
    wording,
    cause: {
      kind: "failure",
      server: call.server,
      key: ["reason", result, tool, ...terms],
      likeness: { scope: ["reason", result, tool], terms, threshold: 0.3 },
      headline,
      whatToFix: `${RESULT_TABLE[result].whatToFix}.`,
      result,
      part,
    },
  };
}
