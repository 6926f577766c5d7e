import {
  boolean,
  date,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Flag, LabelSource, LabelVerdict, Stratum, StratumSizes } from "@/lib/model/label";
import type { Result } from "@/lib/model/results";
import { createdAt, instant, jsonText } from "./columns";
import { projectId } from "./projects";

/** Immutable: a period's measurable conversations, as they were graded when the sample was drawn. */
export const rounds = pgTable(
  "rounds",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    number: integer().notNull(),
    /** The first and last day on which one of its conversations started. */
    from: date("first_day").notNull(),
    to: date("last_day").notNull(),
    /** The newest among the grades of its sample. */
    graderVersion: integer().notNull(),
    sizes: jsonText<StratumSizes>().notNull(),
    /** Takes simulated labels, and no others. */
    simulated: boolean().notNull().default(false),
    /** A few of one week's conversations, drawn evenly and by the worker. */
    weekly: boolean().notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    unique("round_numbers").on(table.projectId, table.number),
  ],
);

export type Round = typeof rounds.$inferSelect;

/** A round's sample, in the order in which it is reviewed. */
export const roundItems = pgTable(
  "round_items",
  {
    projectId: uuid().notNull(),
    roundId: uuid().notNull(),
    position: integer().notNull(),
    conversationId: uuid().notNull(),
    revisionId: text().notNull(),
    stratum: text().$type<Stratum>().notNull(),
    /** The grade that put it in its stratum. */
    gradeId: uuid(),
    /** Goes to two reviewers, to measure how well people agree. */
    overlap: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.roundId, table.position] }),
    unique("one_item_per_revision").on(table.projectId, table.revisionId, table.roundId),
    foreignKey({
      name: "items_of_a_round",
      columns: [table.projectId, table.roundId],
      foreignColumns: [rounds.projectId, rounds.id],
    }).onDelete("cascade"),
  ],
);

export type RoundItem = typeof roundItems.$inferSelect;

/** An item that was handed to a reviewer. Until it expires, nobody else is given it. */
export const reviewClaims = pgTable(
  "review_claims",
  {
    projectId: uuid().notNull(),
    roundId: uuid().notNull(),
    position: integer().notNull(),
    reviewer: text().notNull(),
    expiresAt: instant().notNull(),
    /** What they said before they were shown the grade. It outlives an undo. */
    blindVerdict: text().$type<LabelVerdict>(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.roundId, table.position, table.reviewer] }),
    foreignKey({
      name: "claims_on_an_item",
      columns: [table.projectId, table.roundId, table.position],
      foreignColumns: [roundItems.projectId, roundItems.roundId, roundItems.position],
    }).onDelete("cascade"),
  ],
);

export const labels = pgTable(
  "labels",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    /** As it was when labelled. Follow redirects from here. */
    conversationId: uuid().notNull(),
    revisionId: text().notNull(),
    /** Null for a label on a hand-picked conversation. */
    roundId: uuid(),
    source: text().$type<LabelSource>().notNull(),
    /** A reviewer's email address, or the name of a model or program. */
    author: text().notNull(),
    verdict: text().$type<LabelVerdict>().notNull(),
    /** Null for "can't tell", and for an imported label that gave only a verdict. */
    result: text().$type<Result>(),
    note: text().notNull().default(""),
    flags: text().array().$type<Flag[]>().notNull(),
    /** Its verdict was changed after the grade had been shown. */
    revised: boolean().notNull().default(false),
    /** What it was before that, which is what a round counts. */
    firstVerdict: text().$type<LabelVerdict>(),
    /** Of the revision, kept here so that slicing reads no payloads. */
    callCount: integer().notNull(),
    redacted: boolean().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    unique("one_label_per_author")
      .on(table.projectId, table.revisionId, table.roundId, table.source, table.author)
      .nullsNotDistinct(),
    index("labels_by_conversation").on(table.projectId, table.conversationId),
    index("labels_by_round").on(table.projectId, table.roundId),
  ],
);

export type Label = typeof labels.$inferSelect;
