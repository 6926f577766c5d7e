import { sql } from "drizzle-orm";
import {
  boolean,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { Persona } from "@/lib/model/personas";
import { type IntentMatch, NO_MATCH, type Suggestion } from "@/lib/model/taxonomy";
import { createdAt, instant, jsonText } from "./columns";
import { conversations } from "./conversations";
import { projectId } from "./projects";

export const taxonomies = pgTable("taxonomies", {
  projectId: projectId().primaryKey(),
  /** Rises whenever a conversation might belong elsewhere. */
  version: integer().notNull().default(1),
  /** How far a new version has been applied to the conversations, in the order of their ids. */
  refileFrom: uuid(),
  /** Once a person has edited it, recurring asks are proposed and no longer added. */
  edited: boolean().notNull().default(false),
  /** Keys of the intents and proposals that a person removed. They are never suggested again. */
  dismissedKeys: text().array().notNull().default([]),
  /** Pairs of an outcome's old and present name, so that new intents follow a renaming. */
  renamedOutcomes: jsonText<[from: string, to: string][]>(),
});

/** The second level of the taxonomy. An outcome is the name that some intents share. */
export const intents = pgTable(
  "intents",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    outcome: text().notNull(),
    name: text().notNull(),
    position: integer().notNull(),
    match: jsonText<IntentMatch>()
      .notNull()
      .$defaultFn(() => NO_MATCH),
    curated: boolean().notNull().default(false),
    /** Keys of every name that it has had or absorbed, so that none is suggested anew. */
    keys: text().array().notNull().default([]),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);

/** What classifying a conversation leaves for personas and for the growth of the taxonomy. */
export const classifications = pgTable(
  "classifications",
  {
    projectId: uuid().notNull(),
    conversationId: uuid().notNull(),
    startedAt: instant().notNull(),
    /** A hash of the customer and the user. Null when the calls name no user. */
    userKey: text(),
    /** The persona of someone who did only this. */
    activity: text().$type<Persona>().notNull(),
    /** Intents that would suit it better than the one it has, the best first. */
    suggestions: jsonText<Suggestion[]>(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.conversationId] }),
    foreignKey({
      name: "classifications_conversation_fk",
      columns: [table.projectId, table.conversationId],
      foreignColumns: [conversations.projectId, conversations.id],
    }).onDelete("cascade"),
    index("classifications_by_user").on(table.projectId, table.userKey, table.startedAt),
    index("classifications_suggesting")
      .on(table.projectId, table.startedAt)
      .where(sql`suggestions is not null`),
  ],
);

/** The intent that the judge named for a conversation. It need not be in the taxonomy. */
export const judgedIntents = pgTable(
  "judged_intents",
  {
    projectId: uuid().notNull(),
    conversationId: uuid().notNull(),
    outcome: text().notNull(),
    name: text().notNull(),
    key: text().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.conversationId] }),
    foreignKey({
      name: "judged_intents_conversation_fk",
      columns: [table.projectId, table.conversationId],
      foreignColumns: [conversations.projectId, conversations.id],
    }).onDelete("cascade"),
  ],
);

/** The persona that a user's conversations carry, so that they are rewritten only when it changes. */
export const userPersonas = pgTable(
  "user_personas",
  {
    projectId: projectId(),
    userKey: text().notNull(),
    persona: text().$type<Persona>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.userKey] })],
);
