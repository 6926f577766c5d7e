import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import type { DecidedVerdict } from "@/lib/model/results";
import { resultsAtStage, type Stage } from "@/lib/model/results";
import { MEASURABLE_VERDICTS } from "./rates";
import { type CountKey, FINDINGS, type TallyKey } from "./tally";

/** Every figure on the dashboards is added up here, so that all of them weigh a conversation alike. */
export function sumOverConversations(amount: SQLWrapper, where?: SQL): SQL<number> {
  return sql`coalesce(sum(${amount}) filter (where ${where ?? sql`true`}), 0)`.mapWith(Number);
}

export function countConversations(where?: SQL): SQL<number> {
  return sumOverConversations(sql`1`, where);
}

const failedAt = (stage: Stage) =>
  and(eq(conversations.verdict, "fail"), inArray(conversations.result, resultsAtStage(stage)));

const { judgeState, judgeProbability } = conversations;
const isInSample = sql`(${judgeProbability} < 1 and ${judgeState} <> 'not_sampled')`;

const COUNTED: Record<CountKey | "unsampled" | "sampled", SQL | undefined> = {
  conversations: undefined,
  measurable: inArray(conversations.verdict, MEASURABLE_VERDICTS),
  pass: eq(conversations.verdict, "pass"),
  partial: eq(conversations.verdict, "partial"),
  fail: eq(conversations.verdict, "fail"),
  undecided: eq(conversations.verdict, "undecided"),
  pending: eq(conversations.verdict, "pending"),
  unmeasurable: eq(conversations.verdict, "unmeasurable"),
  selection: failedAt("selection"),
  call: failedAt("call"),
  response: failedAt("response"),
  value: failedAt("value"),
  unmet_demand: failedAt("unmet_demand"),
  unsampled: and(eq(conversations.verdict, "undecided"), eq(judgeState, "not_sampled")),
  sampled: and(isInSample, eq(conversations.gradedBy, "judge")),
};

export type TallyColumns = Record<TallyKey, SQL<number>>;

/** Selects a `Tally` of each group's conversations, or of those among them that meet `where`. */
export function tallyColumns(where?: SQL): TallyColumns {
  const counts = Object.entries(COUNTED).map(([key, counted]) => [
    key,
    countConversations(and(counted, where)),
  ]);
  const behind = FINDINGS.map((finding) => [
    `behind_${finding}`,
    sumOverConversations(
      sql`1 / ${judgeProbability} - 1`,
      and(isInSample, COUNTED[finding], where),
    ),
  ]);
  return Object.fromEntries([...counts, ...behind]);
}

/** `weighted`, for ordering rows in the database. */
export function weightedColumn(tally: TallyColumns, finding: DecidedVerdict): SQL {
  const { behind_pass, behind_partial, behind_fail, behind_undecided } = tally;
  const behind = sql`${behind_pass} + ${behind_partial} + ${behind_fail} + ${behind_undecided}`;
  const share = sql`coalesce(${tally[`behind_${finding}`]} / nullif(${behind}, 0), 0)`;
  return sql`(${tally[finding]} + ${tally.unsampled} * ${share})`;
}
