import { Count } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { Stat } from "@/components/charts/stat";
import { Term } from "@/components/ui/term";
import { SMALL_SAMPLE } from "@/lib/analytics/rates";
import type { Summary } from "@/lib/analytics/summary";
import { formatShare } from "@/lib/analytics/wording";
import { formatCount, NO_VALUE } from "@/lib/model/format";
import { plural } from "@/lib/model/text";

export interface SummaryProps {
  slice: Slice;
  summary: Summary;
}

export function CallSuccess({ slice, summary }: SummaryProps) {
  const { calls, failedCalls, withFailedCalls } = summary;
  return (
    <Stat
      label={<Term name="tool_call_success">Tool-call success</Term>}
      tentative={calls < SMALL_SAMPLE}
      figure={
        <Count slice={slice} tally={summary} of="conversations">
          {formatShare(calls - failedCalls, calls)}
        </Count>
      }
      basis={`${formatCount(calls - failedCalls)} of ${plural(calls, "call")} reported no failure.`}
    >
      <p className="text-muted text-xs">
        <Drill slice={slice} only={{ clean: false }} count={withFailedCalls}>
          <span className="font-medium text-ink">{plural(failedCalls, "failed call")}</span>
          {failedCalls > 0 && ` in ${plural(withFailedCalls, "conversation")}`}
        </Drill>
      </p>
    </Stat>
  );
}

export function CleanFailures({ slice, summary }: SummaryProps) {
  const { fail, cleanFailures } = summary;
  const label = <Term name="clean">Failed on clean 200s</Term>;
  if (fail === 0) {
    return <Stat label={label} tentative figure={NO_VALUE} basis="No failure has been found." />;
  }
  return (
    <Stat
      label={label}
      figure={
        <Drill slice={slice} only={{ verdict: ["fail"], clean: true }} count={cleanFailures} />
      }
      basis={
        <>
          {formatShare(cleanFailures, fail)} of{" "}
          <Count slice={slice} tally={summary} of="fail">
            {plural(fail, "failed conversation")}
          </Count>
          .
        </>
      }
    >
      <p className="text-muted text-xs">An alert on errors never sees these.</p>
    </Stat>
  );
}
