import { Answer } from "@/components/charts/answer";
import { Stat } from "@/components/charts/stat";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { labelsToBegin, rawRateOf } from "@/lib/calibration/corrected";
import { type MeasuredRate, totalOf } from "@/lib/calibration/measured-rate";
import { formatRange } from "@/lib/counts/wording";
import { projectHref } from "@/lib/filters/filters";
import type { StratumSizes } from "@/lib/model/label";
import { FEWEST_LABELS } from "@/lib/model/label";
import type { RoundDetail } from "@/lib/screens/calibration/calibration-page";
import { formatCount, formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { CorrectedStat } from "./corrected-stat";
import { describeOutlook } from "./wording";

interface HeadlineProps {
  slug: string;
  detail: RoundDetail;
}

function TooFewLabels({ slug, detail: { set } }: HeadlineProps) {
  const missing =
    (set.round.weekly ? FEWEST_LABELS : labelsToBegin(set.round)) - set.counted.length;
  return (
    <Answer>
      {set.round.weekly ? "The weekly sample" : `Round ${set.round.number}`} has no corrected rate
      yet:{" "}
      {missing > 0
        ? `it has ${plural(set.counted.length, "label")}, and needs ${missing} more.`
        : "every label so far is “can’t tell”."}{" "}
      <Link href={projectHref(slug, "review")}>Go to Review</Link>
    </Answer>
  );
}

function describeRawBasis(sizes: StratumSizes): string {
  const decided = `${formatCount(sizes.pass + sizes.partial + sizes.fail)} of ${formatCount(totalOf(sizes))}`;
  const tooFew = rawRateOf(sizes) === null ? ", too few for a rate" : "";
  return `At the draw the grader had decided ${decided}${tooFew}.`;
}

function Figures({ slug, detail, measured }: HeadlineProps & { measured: MeasuredRate }) {
  const { number, from, to, simulated, sizes } = detail.set.round;
  const { fullyServed } = detail;
  const raw = rawRateOf(sizes);
  const corrected = {
    ...measured,
    conversations: totalOf(sizes),
    round: number,
    from,
    to,
    simulated,
  };
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[2fr_1fr_1fr] sm:max-lg:*:first:col-span-2">
      <CorrectedStat slug={slug} corrected={corrected} raw={raw} />
      <Stat
        tentative
        label={<Term name="raw_rate">Raw rate</Term>}
        figure={formatPercent(raw)}
        basis={describeRawBasis(sizes)}
      />
      {fullyServed && (
        <Stat
          label={<Term name="fully_served">Fully served</Term>}
          figure={formatPercent(fullyServed.rate)}
          basis={`${formatRange(fullyServed)}, corrected. Partial answers do not count.`}
        />
      )}
    </div>
  );
}

export function RoundHeadline({ slug, detail }: HeadlineProps) {
  const { measured, outlook, set } = detail;
  if (!measured) return <TooFewLabels slug={slug} detail={detail} />;
  const { from, to, sizes, simulated } = set.round;
  return (
    <>
      <Answer>
        Going by {simulated ? "simulated labels" : "reviewers"}, users got what they came for in{" "}
        <strong className="font-semibold">{formatPercent(measured.rate)}</strong> (
        {formatRange(measured)}) of the {plural(totalOf(sizes), "measurable conversation")} of{" "}
        <span className="whitespace-nowrap">{formatDayRange(from, to)}</span>.{" "}
        {outlook && describeOutlook(outlook)}
      </Answer>
      <Figures slug={slug} detail={detail} measured={measured} />
    </>
  );
}
