import { setHref } from "@/components/calibration/label-link";
import { Answer } from "@/components/charts/answer";
import type { Tallied } from "@/components/charts/count";
import { Count } from "@/components/charts/count";
import { Link } from "@/components/ui/link";
import { failureShape } from "@/lib/counts/failure-shape";
import { isEstimated, satisfaction } from "@/lib/counts/rates";
import { describeShape, formatRange } from "@/lib/counts/wording";
import type { CorrectedRate } from "@/lib/screens/calibration/corrected-rate";
import { formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";

function WhatUsersGot({ aside, ...props }: Tallied & { aside?: string }) {
  const { tally } = props;
  if (satisfaction(tally) === null) {
    return (
      <>
        It is not yet known whether users got what they came for: of{" "}
        <Count {...props} of="conversations" noun="conversation" />, too few have been graded.
      </>
    );
  }
  return (
    <>
      Users got what they came for{tally.partial > 0 && ", wholly or partly,"} in{" "}
      {isEstimated(tally) && "an estimated "}
      <Count {...props} of="measurable">
        {formatPercent(satisfaction(tally))}
      </Count>{" "}
      of <Count {...props} of="measurable" noun="conversation" />
      {aside}.
    </>
  );
}

function WhatLabelsSay({ slug, corrected }: { slug: string; corrected: CorrectedRate }) {
  const { rate, labels, round, from, to, simulated } = corrected;
  return (
    <>
      {" "}
      A random sample, with {plural(labels, simulated ? "simulated label" : "label")}, puts
      satisfaction at{" "}
      <Link href={setHref({ slug, setKey: `round-${round}` })}>{formatPercent(rate)}</Link>{" "}
      <span className="whitespace-nowrap">({formatRange(corrected)})</span> for{" "}
      <span className="whitespace-nowrap">{formatDayRange(from, to)}</span>.
    </>
  );
}

export function SatisfactionAnswer({
  corrected,
  aside,
  ...props
}: Tallied & { corrected?: CorrectedRate | null; aside?: string }) {
  const shape = describeShape(failureShape(props.tally));
  return (
    <Answer>
      <WhatUsersGot {...props} aside={aside} />
      {corrected && <WhatLabelsSay slug={props.slice.slug} corrected={corrected} />}
      {shape && (
        <>
          {" "}
          The <Count {...props} of="fail" noun="failure" /> are {shape}.
        </>
      )}
    </Answer>
  );
}
