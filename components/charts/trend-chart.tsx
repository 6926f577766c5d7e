"use client";

import { useRouter } from "next/navigation";
import {
  Bar,
  ComposedChart,
  type DotItemDotProps,
  Line,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import {
  couldMove,
  decidedIn,
  isSmallSample,
  satisfaction,
  satisfactionRange,
} from "@/lib/counts/rates";
import type { Trend, TrendPoint, TrendUnit } from "@/lib/counts/trend-points";
import { formatRange } from "@/lib/counts/wording";
import { VERDICTS } from "@/lib/model/results";
import type { VersionChange } from "@/lib/screens/overview/version-changes";
import { formatCount, formatDay, formatDayRange, formatPercent } from "@/lib/util/format";
import { plural } from "@/lib/util/text";
import { Swatch } from "./legend";
import { RANGE_FILL, VERDICT_FILLS, verdictSegments } from "./segments";
import { conversationsHref, type Slice } from "./slice";

function TrendTooltip({ point: { from, to, tally } }: { point: TrendPoint }) {
  const range = couldMove(tally) && satisfactionRange(tally);
  const segments = verdictSegments(tally, VERDICTS).filter(({ count }) => count > 0);
  return (
    <div role="status" className="floating flex min-w-48 flex-col gap-1 px-3 py-2 text-xs">
      <p className="font-semibold">{formatDayRange(from, to)}</p>
      {decidedIn(tally) > 0 && (
        <p>
          {formatPercent(satisfaction(tally))} satisfied, of {formatCount(decidedIn(tally))} decided
          {isSmallSample(tally) && " (small sample)"}
        </p>
      )}
      {range && <p className="text-muted">Could be {formatRange(range)} with the undecided</p>}
      {segments.map(({ label, color, count }) => (
        <p key={label} className="flex items-center gap-1.5">
          <Swatch color={color} />
          {label}
          <span className="ml-auto">{formatCount(count)}</span>
        </p>
      ))}
      <p className="text-muted">
        {tally.conversations > 0
          ? `Click to list ${plural(tally.conversations, "conversation")}`
          : "No conversations"}
      </p>
    </div>
  );
}

// One plot holds both panels, so that they share a cursor: the rate's axis reaches below zero,
// and the volume's bars rise only into that room.
const RATE_DOMAIN = [-0.6, 1];
const VOLUME_HEADROOM = 3.8;
const RATE_TICKS = [0, 0.5, 1];

const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-muted)", fontSize: 11 },
};
const BAR = { maxBarSize: 44, isAnimationActive: false };

const TICK_LABELS: Record<TrendUnit, (day: string) => string> = {
  day: (day) => formatDay(day, "monthDay"),
  week: (day) => formatDay(day, "monthDay"),
  month: (day) => formatDay(day).replace(/ \d+,/, ""),
  year: (day) => day.slice(0, 4),
};

function rangeOf({ tally }: TrendPoint): [number, number] | null {
  const range = couldMove(tally) ? satisfactionRange(tally) : null;
  return range && [range.lower, range.upper];
}

const rateOf = ({ tally }: TrendPoint) => satisfaction(tally);

/** Small samples stay off the line, where their swings would pass for a trend. */
const steadyRateOf = (point: TrendPoint) => (isSmallSample(point.tally) ? null : rateOf(point));

function RateDot({ cx, cy, payload }: DotItemDotProps) {
  const point: TrendPoint = payload;
  if (rateOf(point) === null) return null;
  const small = isSmallSample(point.tally);
  return (
    <circle
      cx={cx}
      cy={cy}
      r={small ? 2.5 : 3.5}
      stroke="var(--color-accent)"
      fill={small ? "var(--color-surface)" : "var(--color-accent)"}
    />
  );
}

interface TrendChartProps {
  slice: Slice;
  trend: Trend;
  changes: VersionChange[];
}

export function TrendChart({ slice, trend: { unit, points }, changes }: TrendChartProps) {
  const router = useRouter();
  const busiest = Math.max(...points.map(({ tally }) => tally.conversations));
  const pointAt = (day: unknown) => points.find(({ from }) => from === day);

  function open(point: TrendPoint | undefined) {
    if (!point?.tally.conversations) return;
    router.push(conversationsHref(slice, { from: point.from, to: point.to }));
  }

  return (
    <ComposedChart
      responsive
      data={points}
      aria-label={`Satisfaction and volume by ${unit}. The arrow keys move through time.`}
      className="h-72 w-full [&_svg]:cursor-pointer"
      margin={{ top: 10, right: 4, bottom: 0, left: 0 }}
      barCategoryGap="15%"
      onClick={({ activeLabel }) => open(pointAt(activeLabel))}
    >
      <XAxis {...AXIS} dataKey="from" tickFormatter={TICK_LABELS[unit]} minTickGap={24} />
      <XAxis hide xAxisId="range" dataKey="from" />
      <YAxis
        {...AXIS}
        width="auto"
        domain={RATE_DOMAIN}
        ticks={RATE_TICKS}
        tickFormatter={(rate) => formatPercent(rate)}
      />
      <YAxis
        {...AXIS}
        yAxisId="volume"
        orientation="right"
        width="auto"
        domain={[0, busiest * VOLUME_HEADROOM]}
        ticks={[0, busiest]}
        tickFormatter={formatCount}
      />
      {RATE_TICKS.map((rate) => (
        <ReferenceLine key={rate} y={rate} stroke="var(--color-line)" zIndex={-100} />
      ))}
      {points.map(({ from, to }) => {
        const change = changes.find(({ day }) => from <= day && day <= to);
        return (
          change && (
            <ReferenceLine
              key={from}
              x={from}
              stroke="var(--color-muted)"
              strokeDasharray="3 3"
              label={{ ...AXIS.tick, value: `Version ${change.to}`, position: "insideTopRight" }}
            />
          )
        );
      })}
      <Bar {...BAR} xAxisId="range" dataKey={rangeOf} fill={RANGE_FILL} radius={2} />
      {VERDICTS.map((verdict) => (
        <Bar
          {...BAR}
          key={verdict}
          yAxisId="volume"
          stackId="volume"
          dataKey={`tally.${verdict}`}
          fill={VERDICT_FILLS[verdict]}
        />
      ))}
      <Line
        dataKey={steadyRateOf}
        stroke="var(--color-accent)"
        strokeWidth={2}
        dot={false}
        activeDot={false}
        isAnimationActive={false}
      />
      <Line
        dataKey={rateOf}
        stroke="none"
        dot={RateDot}
        activeDot={false}
        isAnimationActive={false}
      />
      <Tooltip
        filterNull={false}
        isAnimationActive={false}
        cursor={{ stroke: "var(--color-line-strong)" }}
        content={({ label }) => {
          const point = pointAt(label);
          return point && <TrendTooltip point={point} />;
        }}
      />
    </ComposedChart>
  );
}
