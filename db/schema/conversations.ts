import { sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { Grader } from "@/lib/model/grade";
import type { JudgeFaultKind, JudgeState } from "@/lib/model/judge";
import type { UnmeasurableReason } from "@/lib/model/measurability";
import type { Persona } from "@/lib/model/personas";
import type { Result, Verdict } from "@/lib/model/results";
import { createdAt, instant, jsonText, tsvector } from "./columns";

/** Narrow, since filters and counts scan it. Whoever updates several rows first locks them: see `db/locks.ts`. */
export const conversations = pgTable(
  "conversations",
  {
    projectId: uuid().notNull(),
    id: uuid().notNull(),
    threadKey: text().notNull(),
    /** Null for an inferred conversation. */
    outcomeId: text(),
    customer: text(),
    user: text("user_name"),
    client: text(),
    servers: text().array().notNull(),
    startedAt: instant().notNull(),
    endedAt: instant().notNull(),
    callCount: integer().notNull(),
    /** Calls whose trace reports a failure. */
    failedCallCount: integer().notNull(),
    /** As last settled: calls that gave an error under a clean status, and calls that gave nothing. */
    hiddenErrorCount: integer().notNull().default(0),
    emptyCallCount: integer().notNull().default(0),
    /** The call that holds the first ask. */
    askCallId: text(),

    /** Null until the conversation has settled once. */
    revisionId: text(),
    /** The start of the sitting that it was stitched in. Null along with `revisionId`. */
    sittingStartedAt: instant(),
    verdict: text().$type<Verdict>().notNull().default("pending"),
    unmeasurableReason: text().$type<UnmeasurableReason>(),
    result: text().$type<Result>(),
    gradedBy: text().$type<Grader>(),
    /** The grade behind the verdict; for an undecided conversation, the abstention. */
    gradeId: uuid(),

    judgeState: text().$type<JudgeState>(),
    /** The chance that it had of being sampled for the judge. */
    judgeProbability: doublePrecision().notNull().default(1),
    /** Why the last try gave no grade. */
    judgeFault: text().$type<JudgeFaultKind>(),
    /** No worker takes it to the judge before this. */
    judgeHeldUntil: instant(),

    intentId: uuid(),
    persona: text().$type<Persona>(),
    /** The taxonomy version that gave `intentId`. Null asks for classification. */
    classifiedUnder: integer(),

    /** The version of the search for patterns that last read it. Null asks for another reading. */
    examinedUnder: integer(),
    /** The grade that it had then, so that any grader's change is noticed without being announced. */
    examinedGradeId: uuid(),

    /** When to stitch and grade. Null when there is nothing to do. */
    dueAt: instant(),
    waitingSince: instant(),
    /** The last try at that ended in a fault. */
    setAside: boolean().notNull().default(false),
    lastReceivedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("conversations_by_time").on(table.projectId, table.startedAt, table.id),
    index("conversations_by_thread").on(table.projectId, table.threadKey, table.endedAt),
    index("conversations_by_sitting").on(table.projectId, table.threadKey, table.sittingStartedAt),
    index("conversations_by_customer").on(table.projectId, table.customer, table.startedAt),
    index("conversations_by_arrival").on(table.projectId, table.lastReceivedAt),
    index("conversations_by_taxonomy_version")
      .on(table.projectId, table.classifiedUnder)
      .where(sql`revision_id is not null`),
    index("conversations_by_examination")
      .on(table.projectId, table.examinedUnder, table.startedAt)
      .where(sql`verdict <> 'pending'`),
    index("conversations_regraded")
      .on(table.projectId, table.startedAt)
      .where(sql`verdict <> 'pending' and grade_id is distinct from examined_grade_id`),
    index("conversations_due").on(table.projectId, table.dueAt).where(sql`due_at is not null`),
    index("conversations_to_sample")
      .on(table.projectId, table.lastReceivedAt)
      .where(sql`judge_state is null and grade_id is not null`),
    index("conversations_to_judge")
      .on(table.projectId, table.judgeState, table.endedAt)
      .where(sql`judge_state in ('waiting', 'backfill')`),
  ],
);

export type ConversationRow = typeof conversations.$inferSelect;

export interface Step {
  server: string | null;
  tool: string;
}

/** What settling learned of a conversation, kept apart so that scans stay narrow. */
export const conversationDigests = pgTable(
  "conversation_digests",
  {
    projectId: uuid().notNull(),
    conversationId: uuid().notNull(),
    /** The calls in order, with immediate repeats folded. */
    steps: jsonText<Step[]>().notNull(),
    /** Of the asks, tools, servers, client, customer, user, `outcome_id` and the grade's reason. */
    terms: tsvector().notNull(),
    /** Keys of the names that came back empty: a sighting of one reopens the conversation. */
    soughtKeys: text().array(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.conversationId] }),
    index("digests_by_term").using("gin", table.terms),
    index("digests_by_sought_key").using("gin", table.soughtKeys),
  ],
);

/** An immutable list of calls. Its id is the hash of their ids and contents, in order. */
export const revisions = pgTable(
  "revisions",
  {
    projectId: uuid().notNull(),
    id: text().notNull(),
    /** Where it was first seen. Follow redirects from here. */
    conversationId: uuid().notNull(),
    callIds: text().array().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("revisions_by_conversation").on(table.projectId, table.conversationId),
  ],
);

/** Ids that a merge retired. `toId` is always a live conversation, never another redirect. */
export const conversationRedirects = pgTable(
  "conversation_redirects",
  {
    projectId: uuid().notNull(),
    fromId: uuid().notNull(),
    toId: uuid().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.fromId] }),
    index("redirects_by_target").on(table.projectId, table.toId),
  ],
);

/** Keys of the names that a call showed its customer: the source of witnesses. */
export const sightings = pgTable(
  "sightings",
  {
    projectId: uuid().notNull(),
    callId: text().notNull(),
    nameKeys: text().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.callId] }),
    index("sightings_by_name").using("gin", table.nameKeys),
  ],
);
