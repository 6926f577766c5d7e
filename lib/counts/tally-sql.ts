import { and, count, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import type { DecidedVerdict } from "@/lib/model/results";
import { resultsAtStage, type Stage } from "@/lib/model/results";
import { byTallyKey, type CountKey, FINDINGS, type TallyKey } from "@/lib/model/tally-keys";
import { MEASURABLE_VERDICTS } from "./rates";

const { verdict, result, gradedBy, judgeState, judgeProbability } = conversations;
const traits = { verdict, result, gradedBy, judgeState, judgeProbability };

/**
 * A tally has two dozen sums, which are slow over every row. So a subquery first selects `ALIKE`
 * and groups by `TRAITS`, which leaves a few rows of conversations that count the same.
 */
export const ALIKE = { ...traits, size: count().as("size") };
export const TRAITS = Object.values(traits);
type Alike = Record<keyof typeof ALIKE, SQLWrapper>;

export function total(amount: SQLWrapper, where?: SQL): SQL<number> {
  const filter = where && sql` filter (where ${where})`;
  return sql`coalesce(sum(${amount})${filter}, 0)`.mapWith(Number);
}

const isInSample = (alike: Alike) =>
  sql`(${alike.judgeProbability} < 1 and ${alike.judgeState} <> 'not_sampled')`;

function conditionsOn(alike: Alike): Record<CountKey | "unsampled" | "sampled", SQL | undefined> {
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
    unsampled: and(eq(alike.verdict, "undecided"), eq(alike.judgeState, "not_sampled")),
    sampled: and(isInSample(alike), eq(alike.gradedBy, "judge")),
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
  return Object.fromEntries([...counts, ...behind]);
}

/** Adds up rows that each hold a tally. */
export function totalTally(rows: Record<TallyKey, SQLWrapper>): TallyColumns {
  return byTallyKey((key) => total(rows[key]));
}

/** `weighted`, for ordering rows in the database. */
export function weightedColumn(tally: TallyColumns, finding: DecidedVerdict): SQL {
  const { behind_pass, behind_partial, behind_fail, behind_undecided } = tally;
  const behind = sql`${behind_pass} + ${behind_partial} + ${behind_fail} + ${behind_undecided}`;
  const share = sql`coalesce(${tally[`behind_${finding}`]} / nullif(${behind}, 0), 0)`;
  return sql`(${tally[finding]} + ${tally.unsampled} * ${share})`;
}
