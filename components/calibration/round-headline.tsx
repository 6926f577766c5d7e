import { Answer } from "@/components/charts/answer";
import { Drill } from "@/components/charts/drill";
import { Stat } from "@/components/charts/stat";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { labelsToBegin, rawRateOf } from "@/lib/calibration/corrected";
import { type Estimate, totalOf } from "@/lib/calibration/estimator";
import { MEASURABLE_VERDICTS } from "@/lib/counts/rates";
import { formatRange } from "@/lib/counts/wording";
import { projectHref } from "@/lib/filters/filters";
import type { LaterTraffic, RoundDetail } from "@/lib/screens/calibration/calibration-page";
import { formatCount, formatDay, formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { CorrectedStat } from "./corrected-stat";
import { describeOutlook } from "./wording";

interface HeadlineProps {
  slug: string;
  detail: RoundDetail;
}

function TooFewLabels({ slug, detail: { set } }: HeadlineProps) {
  const missing = labelsToBegin(set.round) - set.counted.length;
  return (
    <Answer>
      Round {set.round.number} has no corrected rate yet:{" "}
      {missing > 0
        ? `it has ${plural(set.counted.length, "label")}, and needs ${missing} more.`
        : "every label so far is “can’t tell”."}{" "}
      <Link href={projectHref(slug, "review")}>Go to Review</Link>
    </Answer>
  );
}

function Later({ slug, later }: { slug: string; later: LaterTraffic }) {
  const { from, conversations, estimate } = later;
  return (
    <p className="text-muted">
      <Term name="projected">Projected</Term> onto the{" "}
      <Drill
        slice={{ slug, filters: { from, verdict: MEASURABLE_VERDICTS } }}
        count={conversations}
        className="link"
      >
        {plural(conversations, "conversation")} since {formatDay(from)}
      </Drill>
      , which borrow this round’s correction, it is {formatPercent(estimate.rate)} (
      {formatRange(estimate)}).
    </p>
  );
}

function describeRawBasis(decided: number, undecided: number): string {
  if (decided === 0) return "The grader had decided none when the round was drawn.";
  return `of the ${formatCount(decided)} that the grader had decided at the draw. It left ${formatCount(undecided)} undecided.`;
}

function Figures({ slug, detail, estimate }: HeadlineProps & { estimate: Estimate }) {
  const { number, from, to, simulated, sizes } = detail.set.round;
  const { fullyServed } = detail;
  const raw = rawRateOf(sizes);
  const corrected = {
    ...estimate,
    conversations: totalOf(sizes),
    round: number,
    from,
    to,
    simulated,
    projected: false,
  };
  return (
    <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-[2fr_1fr_1fr] sm:max-lg:*:first:col-span-2">
      <CorrectedStat slug={slug} corrected={corrected} raw={raw} />
      <Stat
        tentative
        label={<Term name="raw_rate">Raw rate</Term>}
        figure={formatPercent(raw)}
        basis={describeRawBasis(totalOf(sizes) - sizes.undecided, sizes.undecided)}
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
  const { estimate, outlook, later, set } = detail;
  if (!estimate) return <TooFewLabels slug={slug} detail={detail} />;
  const { from, to, sizes, simulated } = set.round;
  return (
    <>
      <Answer>
        Going by {simulated ? "simulated labels" : "reviewers"}, users got what they came for in{" "}
        <strong className="font-semibold">{formatPercent(estimate.rate)}</strong> (
        {formatRange(estimate)}) of the {plural(totalOf(sizes), "measurable conversation")} of{" "}
        <span className="whitespace-nowrap">{formatDayRange(from, to)}</span>.{" "}
        {describeOutlook(outlook)}
      </Answer>
      <Figures slug={slug} detail={detail} estimate={estimate} />
      {later && <Later slug={slug} later={later} />}
    </>
  );
}
