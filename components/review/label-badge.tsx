import { VerdictBadge } from "@/components/ui/badge";
import type { LabelVerdict } from "@/lib/model/label";
import { RESULT_TABLE, type Result } from "@/lib/model/results";

/** A grade's result. Null is an abstention. */
export function ResultBadge({ result }: { result: Result | null }) {
  if (result === null) return <VerdictBadge verdict="undecided" />;
  const { verdict, label } = RESULT_TABLE[result];
  return <VerdictBadge verdict={verdict}>{label}</VerdictBadge>;
}

export function LabelBadge({ verdict, result }: { verdict: LabelVerdict; result: Result | null }) {
  if (verdict === "cant_tell") return <VerdictBadge verdict="undecided">Can’t tell</VerdictBadge>;
  return result ? <ResultBadge result={result} /> : <VerdictBadge verdict={verdict} />;
}
