import {
  bigint,
  boolean,
  date,
  doublePrecision,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { Owner } from "@/lib/model/results";
import type { TicketState, TrackerName } from "@/lib/model/tickets";
import { DEFAULT_DAILY_HOUR } from "@/lib/model/tickets";
import { createdAt, instant } from "./columns";
import { patterns } from "./patterns";
import { projectId } from "./projects";

/** Where the tickets of one owner's patterns go. */
export const ticketRoutes = pgTable(
  "ticket_routes",
  {
    projectId: projectId(),
    owner: text().$type<Owner>().notNull(),
    tracker: text().$type<TrackerName>().notNull(),
    /** A GitHub repository, or the key of a Linear team. */
    target: text().notNull(),
    /** The score from which a pattern is filed by the daily run. Null: by hand only. */
    dailyFromScore: doublePrecision(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.owner] })],
);

export type TicketRoute = typeof ticketRoutes.$inferSelect;

/** Written before the tracker is called, and holding none of the ticket's text. */
export const tickets = pgTable(
  "tickets",
  {
    projectId: projectId(),
    /** Sent with the ticket, so that the tracker can be asked whether it arrived. */
    id: uuid().notNull(),
    patternId: uuid().notNull(),
    tracker: text().$type<TrackerName>().notNull(),
    target: text().notNull(),
    state: text().$type<TicketState>().notNull(),
    /** Such as ENG-12 or acme/catalog#12. */
    reference: text(),
    url: text(),
    filedBy: text().notNull(),
    /** See `findQuoted`. Null where that was not recorded. */
    quoted: text().array(),
    /** Counts the claims on this row. Only the holder of the latest may act on it. */
    claim: integer().notNull().default(0),
    claimedUntil: instant(),
    /** The ordinal of the last change of status that the ticket was told of. */
    toldEvent: bigint({ mode: "number" }).notNull(),
    syncAt: instant().notNull().defaultNow(),
    problem: text(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("tickets_by_pattern").on(table.projectId, table.patternId),
    index("tickets_to_sync").on(table.syncAt),
    foreignKey({
      name: "tickets_pattern",
      columns: [table.projectId, table.patternId],
      foreignColumns: [patterns.projectId, patterns.id],
    }).onDelete("cascade"),
  ],
);

export type Ticket = typeof tickets.$inferSelect;

/** A project's daily tickets and Slack summary. */
export const dailyRuns = pgTable("daily_runs", {
  projectId: projectId().primaryKey(),
  /** In the project's time zone, as `doneOn` is. */
  hour: integer().notNull().default(DEFAULT_DAILY_HOUR),
  slackSummary: boolean().notNull().default(false),
  doneOn: date(),
  /** Keeps other workers off a run under way, and a failed run from being tried again at once. */
  notBefore: instant().notNull().defaultNow(),
  /** The ordinals of the last pattern, and of the last change of status, that Slack was told of. */
  toldPattern: bigint({ mode: "number" }).notNull().default(0),
  toldEvent: bigint({ mode: "number" }).notNull().default(0),
  /** The first day of the last week whose digest was sent. */
  toldWeek: date(),
  problem: text(),
});

export type DailyRun = typeof dailyRuns.$inferSelect;
