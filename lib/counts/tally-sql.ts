import { and, count, eq, inArray, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { GRADED_BY_SQL, LIKELY_SQL } from "@/lib/conversations/standing-sql";
import type { Ending } from "@/lib/model/estimate";
import { MEASURABLE_VERDICTS, resultsAtStage, type Stage } from "@/lib/model/results";
import { byTallyKey, FINDINGS, type TallyKey } from "@/lib/model/tally-keys";
import { FEWEST_SAMPLED } from "./tally";

const { verdict, result, grader, judgeState, judgeProbability, ending } = conversations;
const traits = { verdict, result, grader, judgeState, judgeProbability, ending };

/** One with no estimate counts as rightly estimated, so that it corrects nothing. */
const CHANCE = sql`coalesce(${conversations.chance}, (${verdict} in ('pass', 'partial'))::int)`;

/**
 * A tally has three dozen sums, which are slow over every row. So a subquery first selects `ALIKE`
 * and groups by `TRAITS`, which leaves a few rows of conversations that count the same.
 */
export const ALIKE = {
  ...traits,
  answeredBy: GRADED_BY_SQL.as("answered_by"),
  likely: LIKELY_SQL.as("likely"),
  size: count().as("size"),
  // Whole numbers, so that the order of adding cannot show.
  hundredths: sql`sum(round(${CHANCE} * 100))`.as("hundredths"),
};
export const TRAITS = [...Object.values(traits), sql`answered_by`, sql`likely`];
type Alike = Record<keyof typeof ALIKE, SQLWrapper>;

export function total(amount: SQLWrapper, where?: SQL): SQL<number> {
  const filter = where && sql` filter (where ${where})`;
  return sql`coalesce(sum(${amount})${filter}, 0)`.mapWith(Number);
}

const isInSample = (alike: Alike) =>
  sql`(${alike.judgeProbability} < 1 and ${alike.judgeState} <> 'not_sampled')`;

type PlainKey = Exclude<TallyKey, `behind_${string}` | "chance_points">;

function conditionsOn(alike: Alike): Record<PlainKey, SQL | undefined> {
  const likelyFailedOn = (wanted: Ending) =>
    and(eq(alike.likely, "failed"), eq(alike.ending, wanted));
  const failedAt = (stage: Stage) =>
    and(eq(alike.verdict, "fail"), inArray(alike.result, resultsAtStage(stage)));
  return {
    conversations: undefined,
    measurable: inArray(alike.verdict, [...MEASURABLE_VERDICTS]),
    pass: eq(alike.verdict, "pass"),
    partial: eq(alike.verdict, "partial"),
    fail: eq(alike.verdict, "fail"),
    undecided: eq(alike.verdict, "undecided"),
    pending: eq(alike.verdict, "pending"),
    unmeasurable: eq(alike.verdict, "unmeasurable"),
    selection: failedAt("selection"),
    call: failedAt("call"),
    response: failedAt("response"),
    value: failedAt("value"),
    unmet_demand: failedAt("unmet_demand"),
    likely_served: eq(alike.likely, "served"),
    likely_failed: eq(alike.likely, "failed"),
    likely_failed_on_error: likelyFailedOn("error"),
    likely_failed_on_nothing: likelyFailedOn("nothing"),
    likely_failed_on_other: likelyFailedOn("other"),
    by_reviewer: eq(alike.answeredBy, "reviewer"),
    by_judge: eq(alike.answeredBy, "judge"),
    unsampled: and(eq(alike.verdict, "undecided"), eq(alike.judgeState, "not_sampled")),
    sampled: and(isInSample(alike), eq(alike.grader, "judge")),
  };
}

export type TallyColumns = Record<TallyKey, SQL<number>>;

/**
 * Selects a `Tally` of each group's conversations.
 * Every rate on the dashboards is added up here, so that all of them weigh a conversation alike.
 */
export function tallyColumns(alike: Alike): TallyColumns {
  const conditions = conditionsOn(alike);
  const counts = Object.entries(conditions).map(([key, condition]) => [
    key,
    total(alike.size, condition),
  ]);
  const behind = FINDINGS.map((finding) => [
    `behind_${finding}`,
    total(
      sql`${alike.size} * (1 / ${alike.judgeProbability} - 1)`,
      and(isInSample(alike), conditions[finding]),
    ),
  ]);
  const points = ["chance_points", total(alike.hundredths, conditions.undecided)];
  const isJudged = and(isInSample(alike), ne(alike.verdict, "undecided"));
  const behindPoints = [
    "behind_points",
    total(sql`${alike.hundredths} * (1 / ${alike.judgeProbability} - 1)`, isJudged),
  ];
  return Object.fromEntries([...counts, ...behind, points, behindPoints]);
}

/** Adds up rows that each hold a tally. */
export function totalTally(rows: Record<TallyKey, SQLWrapper>): TallyColumns {
  return byTallyKey((key) => total(rows[key]));
}

/** `correctionOf`, for ordering rows in the database. */
export function correctionColumn(tally: TallyColumns): SQL {
  const satisfied = sql`(${tally.behind_pass} + ${tally.behind_partial})`;
  const error = sql`(${satisfied} - ${tally.behind_points} / 100) / nullif(${satisfied} + ${tally.behind_fail}, 0)`;
  return sql`(case when ${tally.sampled} >= ${FEWEST_SAMPLED} then coalesce(${tally.unsampled} * ${error}, 0) else 0 end)`;
}
