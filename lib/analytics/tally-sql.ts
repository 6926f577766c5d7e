import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { resultsAtStage, type Stage } from "@/lib/model/results";
import { MEASURABLE_VERDICTS } from "./rates";
import { byTallyKey, type TallyKey } from "./tally";

/** Every figure on the dashboards is added up here, so that all of them weigh a conversation alike. */
export function sumOverConversations(amount: SQLWrapper, where?: SQL): SQL<number> {
  return sql`coalesce(sum(${amount}) filter (where ${where ?? sql`true`}), 0)`.mapWith(Number);
}

export function countConversations(where?: SQL): SQL<number> {
  return sumOverConversations(sql`1`, where);
}

const failedAt = (stage: Stage) =>
  and(eq(conversations.verdict, "fail"), inArray(conversations.result, resultsAtStage(stage)));

const COUNTED: Record<TallyKey, SQL | undefined> = {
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
};

export type TallyColumns = Record<TallyKey, SQL<number>>;

/** Selects a `Tally` of each group's conversations, or of those among them that meet `where`. */
export function tallyColumns(where?: SQL): TallyColumns {
  return byTallyKey((key) => countConversations(and(COUNTED[key], where)));
}
