import { setHref } from "@/components/calibration/label-link";
import { Answer } from "@/components/charts/answer";
import { Count, type Tallied } from "@/components/charts/count";
import { Link } from "@/components/ui/link";
import { failureShape } from "@/lib/counts/failure-shape";
import { decidedIn, isMostlyUndecided, satisfaction } from "@/lib/counts/rates";
import { isWeighted } from "@/lib/counts/tally";
import { describeShape, formatRange } from "@/lib/counts/wording";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function WhatUsersGot(props: Tallied) {
  const { tally } = props;
  if (decidedIn(tally) === 0) {
    return (
      <>
        It is not yet known whether users got what they came for: of{" "}
        <Count {...props} of="conversations" noun="conversation" />, none has been{" "}
        {tally.measurable === 0 ? "graded" : "decided"}.
      </>
    );
  }
  if (isMostlyUndecided(tally)) {
    return (
      <>
        Of <Count {...props} of="measurable" noun="measurable conversation" />,{" "}
        <Count {...props} of="satisfied" /> plainly got what the user came for and{" "}
        <Count {...props} of="fail" /> plainly did not. That leaves{" "}
        <Count {...props} of="undecided" /> undecided.
      </>
    );
  }
  return (
    <>
      Users got what they came for{tally.partial > 0 && ", wholly or partly,"} in{" "}
      <Count {...props} of="satisfied">
        {formatPercent(satisfaction(tally))}
      </Count>{" "}
      of <Count {...props} of="decided" noun="decided conversation" />
      {isWeighted(tally) && ", weighted for the judge’s sample"}.
    </>
  );
}

function WhatLabelsSay({ slug, corrected }: { slug: string; corrected: CorrectedRate }) {
  const { rate, conversations, round, from, to, projected, simulated } = corrected;
  const population = plural(conversations, "measurable conversation");
  return (
    <>
      Going by {simulated ? "simulated labels" : "reviewers"}, users got what they came for in{" "}
      {projected && "a projected "}
      <Link href={setHref({ slug, setKey: `round-${round}` })}>{formatPercent(rate)}</Link> (
      {formatRange(corrected)}) of{" "}
      {projected ? (
        `these ${population}`
      ) : (
        <>
          the {population} of <span className="whitespace-nowrap">{formatDayRange(from, to)}</span>
        </>
      )}
      .
    </>
  );
}

export function SatisfactionAnswer({
  corrected,
  ...props
}: Tallied & { corrected: CorrectedRate | null }) {
  const shape = describeShape(failureShape(props.tally));
  return (
    <Answer>
      {corrected ? (
        <WhatLabelsSay slug={props.slice.slug} corrected={corrected} />
      ) : (
        <WhatUsersGot {...props} />
      )}
      {shape && (
        <>
          {" "}
          The <Count {...props} of="fail" noun="failure" /> {corrected && "that the grader found "}
          are {shape}.
        </>
      )}
    </Answer>
  );
}
