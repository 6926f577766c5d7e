import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations } from "@/db/schema/conversations";
import { occurrences, patterns, patternVariants } from "@/db/schema/patterns";
import type { Effect } from "@/lib/model/patterns";

/** The joins from an occurrence. */
export const ITS_VARIANT = and(
  eq(patternVariants.projectId, occurrences.projectId),
  eq(patternVariants.id, occurrences.variantId),
);
export const ITS_CONVERSATION = and(
  eq(conversations.projectId, occurrences.projectId),
  eq(conversations.id, occurrences.conversationId),
);

/** What a pattern has done, within the filters. `failed` and `recovered` count conversations. */
export interface Impact {
  conversations: number;
  /** Others that it has probably struck, unseen because the judge read only a sample. */
  unsampled: number;
  customers: number;
  users: number;
  asks: number;
  failed: number;
  recovered: number;
  wastedCalls: number;
  wastedBytes: number;
  firstSeen: Date | null;
  lastSeen: Date | null;
}

export const NO_IMPACT: Impact = {
  conversations: 0,
  unsampled: 0,
  customers: 0,
  users: 0,
  asks: 0,
  failed: 0,
  recovered: 0,
  wastedCalls: 0,
  wastedBytes: 0,
  firstSeen: null,
  lastSeen: null,
};

const number = (aggregate: SQL) => aggregate.mapWith(Number);

export const countConversations = () => number(sql`count(distinct ${conversations.id})`);

const countWith = (effect: Effect) =>
  number(sql`count(distinct ${conversations.id}) filter (where ${occurrences.effect} = ${effect})`);

/** Counting sorts the texts, which is several times quicker by their bytes. */
export const countTexts = (text: SQLWrapper) => number(sql`count(distinct (${text}) collate "C")`);

export function impactColumns(projectId: string) {
  const { customer, user, startedAt, judgeProbability } = conversations;
  // An error shows whether or not anyone judges its conversation. A silent failure does not.
  const isJudgedSilent = sql`${conversations.gradedBy} = 'judge' and ${patternVariants.originId} in (
    select id from ${patterns} where project_id = ${projectId} and kind = 'failure'
  )`;
  return {
    conversations: countConversations(),
    unsampled: number(
      sql`coalesce(round(sum(1 / ${judgeProbability} - 1) filter (where ${isJudgedSilent})), 0)`,
    ),
    customers: countTexts(customer),
    // Two customers may each have a user "admin".
    users: countTexts(sql`quote_nullable(${customer}) || quote_literal(${user})`),
    asks: countTexts(occurrences.askKey),
    failed: countWith("failed"),
    recovered: countWith("recovered"),
    wastedCalls: number(sql`sum(${occurrences.wastedCalls})`),
    wastedBytes: number(sql`sum(${occurrences.wastedBytes})`),
    firstSeen: sql`min(${startedAt})`.mapWith(startedAt),
    lastSeen: sql`max(${startedAt})`.mapWith(startedAt),
  };
}
