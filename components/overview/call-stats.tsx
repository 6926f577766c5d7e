import type { ReactNode } from "react";
import { Count } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import type { Slice } from "@/components/charts/slice";
import { Stat } from "@/components/charts/stat";
import { Term } from "@/components/ui/term";
import { SMALL_SAMPLE } from "@/lib/counts/rates";
import type { Summary } from "@/lib/counts/summary";
import { formatShare } from "@/lib/counts/wording";
import { formatCount, NO_VALUE } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

export interface SummaryProps {
  slice: Slice;
  summary: Summary;
}

/** What the calls reported, and then what they gave. */
export function CallSuccess({ slice, summary }: SummaryProps) {
  const { calls, failedCalls, withFailedCalls, hiddenErrors, emptyCalls } = summary;
  const errors = failedCalls + hiddenErrors;
  return (
    <Stat
      label={<Term name="tool_call_success">Tool-call success</Term>}
      tentative={calls < SMALL_SAMPLE}
      figure={
        <span className="flex flex-wrap gap-x-5 gap-y-1">
          <Figure caption="as reported">
            <Count slice={slice} tally={summary} of="conversations">
              {formatShare(calls - failedCalls, calls)}
            </Count>
          </Figure>
          <Figure caption="by what they gave">
            <Count slice={slice} tally={summary} of="conversations">
              {formatShare(calls - errors, calls)}
            </Count>
          </Figure>
        </span>
      }
      basis={`Of ${plural(calls, "call")}.`}
    >
      <p className="flex flex-col text-muted text-xs *:py-1">
        <Drill slice={slice} only={{ clean: false }} count={withFailedCalls}>
          <Amount count={failedCalls} /> reported a failure
        </Drill>
        <Drill slice={slice} only={{ gave: "error" }} count={errors} countsCalls>
          <Amount count={errors} /> gave an error
          {hiddenErrors > 0 && `, ${formatCount(hiddenErrors)} under a clean status`}
        </Drill>
        <Drill slice={slice} only={{ gave: "nothing" }} count={emptyCalls} countsCalls>
          <Amount count={emptyCalls} /> gave nothing
        </Drill>
      </p>
    </Stat>
  );
}

function Figure({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <span className="flex flex-col">
      {children} <span className="font-normal text-muted text-xs tracking-normal">{caption}</span>
    </span>
  );
}

function Amount({ count }: { count: number }) {
  return <span className="font-medium text-ink">{formatCount(count)}</span>;
}

export function CleanFailures({ slice, summary }: SummaryProps) {
  const { fail, likely_failed, cleanFailures, cleanLikelyFailures } = summary;
  const label = <Term name="clean">Failed on clean 200s</Term>;
  if (fail + likely_failed === 0) {
    return <Stat label={label} tentative figure={NO_VALUE} basis="No failure has been found." />;
  }
  return (
    <Stat
      label={label}
      figure={
        <span className="flex flex-wrap gap-x-5 gap-y-1">
          {(cleanFailures > 0 || likely_failed === 0) && (
            <Figure caption={`of ${formatCount(fail)} failed`}>
              <Drill
                slice={slice}
                only={{ verdict: ["fail"], clean: true }}
                count={cleanFailures}
              />
            </Figure>
          )}
          {likely_failed > 0 && (
            <Figure caption={`of ${formatCount(likely_failed)} likely failed`}>
              <Drill
                slice={slice}
                only={{ likely: "failed", clean: true }}
                count={cleanLikelyFailures}
                className="text-muted"
              />
            </Figure>
          )}
        </span>
      }
      basis="An alert on errors never sees these."
    />
  );
}
