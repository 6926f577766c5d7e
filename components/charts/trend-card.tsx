import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import { couldMove, SMALL_SAMPLE } from "@/lib/counts/rates";
import { addTallies } from "@/lib/counts/tally";
import type { Trend, TrendPoint } from "@/lib/counts/trend-points";
import { projectHref } from "@/lib/filters/filters";
import { VERDICTS, type Verdict } from "@/lib/model/results";
import { VERDICT_LABELS } from "@/lib/model/stages";
import type { VersionChange } from "@/lib/screens/overview/version-changes";
import { FEWEST_PAIRS } from "@/lib/screens/overview/version-split";
import { formatDay, formatDayRange, formatPercent, formatPoints } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { Count } from "./count";
import { Legend, LegendItem, SegmentLegend, Swatch } from "./legend";
import { PlainTable } from "./plain-table";
import { SatisfactionCell } from "./satisfaction-cell";
import { RANGE_FILL, verdictSegments } from "./segments";
import { narrow, type Slice } from "./slice";
import { TrendChart } from "./trend-chart";

function Explanation({ slug, change }: { slug: string; change: VersionChange }) {
  const { before, after, pairs, moves } = change;
  if (before === null || after === null) return "There are no results on both sides to compare.";
  const move = `Satisfaction went from ${formatPercent(before)} to ${formatPercent(after)}.`;
  if (moves) {
    return (
      `${move} The grader changed it by ${formatPoints(moves.grader)} points and the traffic by ` +
      `${formatPoints(moves.traffic)}, going by ${plural(pairs, "conversation")} that both graded.`
    );
  }
  return (
    <>
      {move} To tell the grader’s part from the traffic’s,{" "}
      <Link href={projectHref(slug, "settings/judge")} className="link">
        backfill
      </Link>{" "}
      until both have graded {FEWEST_PAIRS} earlier conversations. So far it is {pairs}.
    </>
  );
}

function VersionNotes({ slug, changes }: { slug: string; changes: VersionChange[] }) {
  if (changes.length === 0) return null;
  return (
    <ul aria-label="Changes of grader version" className="mt-3 space-y-1 text-muted">
      {changes.map((change) => (
        <li key={`${change.day} ${change.from} ${change.to}`}>
          <span className="font-medium text-ink">
            Grader version {change.to} replaced {change.from} on {formatDay(change.day)}.
          </span>{" "}
          <Explanation slug={slug} change={change} />
        </li>
      ))}
    </ul>
  );
}

interface TrendProps {
  slice: Slice;
  trend: Trend;
}

function TrendTable({ slice, trend, verdicts }: TrendProps & { verdicts: Verdict[] }) {
  const during = ({ from, to, tally }: TrendPoint) => ({
    slice: narrow(slice, { from, to }),
    tally,
  });
  return (
    <PlainTable
      label="Trend"
      rows={trend.points.filter(({ tally }) => tally.conversations > 0)}
      rowKey={({ from }) => from}
      columns={[
        { header: "Period", cell: ({ from, to }) => formatDayRange(from, to) },
        { header: "Satisfaction", cell: (point) => <SatisfactionCell {...during(point)} /> },
        ...verdicts.map((verdict) => ({
          header: VERDICT_LABELS[verdict],
          cell: (point: TrendPoint) => <Count {...during(point)} of={verdict} />,
        })),
      ]}
    />
  );
}

type TrendCardProps = TrendProps & { timeZone: string; changes: VersionChange[] };

export function TrendCard({ slice, trend, timeZone, changes }: TrendCardProps) {
  const total = addTallies(trend.points.map(({ tally }) => tally));
  const verdicts = VERDICTS.filter((verdict) => total[verdict] > 0);
  return (
    <Card
      title={`Trend by ${trend.unit}`}
      description={`Satisfaction above, conversations below. Days are cut in ${timeZone}.`}
    >
      <TrendChart slice={slice} trend={trend} changes={changes} />
      <div className="mt-1 flex flex-wrap justify-between gap-x-8 gap-y-1">
        <Legend>
          <LegendItem>
            <span aria-hidden className="size-2 rounded-full bg-accent" />
            <Term name="satisfaction">Satisfaction</Term>
          </LegendItem>
          <LegendItem>
            <span aria-hidden className="size-1.5 rounded-full border border-accent" />
            Under {SMALL_SAMPLE} decided
          </LegendItem>
          {couldMove(total) && (
            <LegendItem>
              <Swatch color={RANGE_FILL} />
              <Term name="satisfaction_range">Possible range</Term>
            </LegendItem>
          )}
        </Legend>
        <SegmentLegend segments={verdictSegments(total, verdicts)} />
      </div>
      <VersionNotes slug={slice.slug} changes={changes} />
      <details className="mt-3">
        <summary className="w-fit rounded-xs text-muted text-xs hover:text-ink">
          Show as a table
        </summary>
        <TrendTable slice={slice} trend={trend} verdicts={verdicts} />
      </details>
    </Card>
  );
}
