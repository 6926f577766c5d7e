import { Count, type Tallied } from "@/components/charts/count";
import { Drill } from "@/components/charts/drill";
import { SegmentLegend } from "@/components/charts/legend";
import { verdictSegments } from "@/components/charts/segments";
import { StackedBar } from "@/components/charts/stacked-bar";
import { Stat } from "@/components/charts/stat";
import { Term } from "@/components/ui/term";
import {
  couldMove,
  DECIDED_VERDICTS,
  decidedIn,
  isMostlyUndecided,
  isSmallSample,
  satisfaction,
  satisfactionRange,
} from "@/lib/counts/rates";
import { isWeighted } from "@/lib/counts/tally";
import { formatRange } from "@/lib/counts/wording";
import type { Verdict } from "@/lib/model/results";
import { formatPercent, NO_VALUE } from "@/lib/util/format";
import type { Interval } from "@/lib/util/statistics";

type FigureProps = Tallied & { range: Interval; label: string };

function Shares({ slice, tally, verdicts }: Tallied & { verdicts: Verdict[] }) {
  const segments = verdictSegments(tally, verdicts);
  return (
    <>
      <StackedBar slice={slice} segments={segments} />
      <SegmentLegend slice={slice} segments={segments} />
    </>
  );
}

function RangeHeadline({ range, label, ...props }: FigureProps) {
  return (
    <Stat
      label={<Term name="satisfaction_range">{label}, at least and at most</Term>}
      figure={
        <Count {...props} of="measurable">
          {formatRange(range)}
        </Count>
      }
      basis={
        <>
          of <Count {...props} of="measurable" /> <Term name="measurable" />.{" "}
          {decidedIn(props.tally) > 0 && (
            <>
              It is{" "}
              <Count {...props} of="satisfied">
                {formatPercent(satisfaction(props.tally))}
              </Count>{" "}
              among the <Count {...props} of="decided" /> <Term name="decided" />, which need not be
              typical.
            </>
          )}
        </>
      }
    >
      {/* With the undecided in the middle, their segment is the range. */}
      <Shares {...props} verdicts={["pass", "partial", "undecided", "fail"]} />
    </Stat>
  );
}

function RateHeadline({ range, label, ...props }: FigureProps) {
  const { tally } = props;
  return (
    <Stat
      label={<Term name="satisfaction">{label}</Term>}
      tentative={isSmallSample(tally)}
      figure={
        <Count {...props} of="satisfied">
          {formatPercent(satisfaction(tally))}
        </Count>
      }
      basis={
        <>
          <Count {...props} of="satisfied" /> of <Count {...props} of="decided" />{" "}
          <Term name="decided" />
          {isSmallSample(tally) && ", a small sample"}.{" "}
          {isWeighted(tally) && (
            <>
              <Term name="weighted">Weighted</Term> for the{" "}
              <Drill slice={props.slice} only={{ judge: "not_sampled" }} count={tally.unsampled} />{" "}
              that were not sampled.{" "}
            </>
          )}
          {couldMove(tally) && (
            <>
              With the {isWeighted(tally) ? "other" : <Count {...props} of="undecided" />}{" "}
              <Term name="undecided" /> ones, it could be {formatRange(range)}.
            </>
          )}
        </>
      }
    >
      <Shares {...props} verdicts={DECIDED_VERDICTS} />
    </Stat>
  );
}

/** Satisfaction as a rate, or as a range while most conversations are undecided. */
export function Headline({ label, ...props }: Tallied & { label: string }) {
  const range = satisfactionRange(props.tally);
  if (!range) {
    return (
      <Stat
        label={<Term name="satisfaction">{label}</Term>}
        tentative
        figure={NO_VALUE}
        basis="Nothing has been graded."
      />
    );
  }
  const Figure = isMostlyUndecided(props.tally) ? RangeHeadline : RateHeadline;
  return <Figure {...props} range={range} label={label} />;
}
