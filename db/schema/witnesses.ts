import { sql } from "drizzle-orm";
import { foreignKey, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns";
import { conversations } from "./conversations";

/** Keys of the names that a call showed its customer: the source of witnesses. */
export const shownNames = pgTable(
  "shown_names",
  {
    projectId: uuid().notNull(),
    callId: text().notNull(),
    nameKeys: text().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.callId] }),
    index("shown_names_by_key").using("gin", table.nameKeys),
  ],
);

/** A name that came back empty, and the witness that the conversation's grade rests on. */
export const soughtNames = pgTable(
  "sought_names",
  {
    projectId: uuid().notNull(),
    conversationId: uuid().notNull(),
    key: text().notNull(),
    startedAt: instant().notNull(),
    witnessCallId: text(),
    witnessedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.conversationId, table.key] }),
    index("sought_names_by_key").on(table.projectId, table.key),
    index("sought_names_by_witness")
      .on(table.projectId, table.witnessCallId)
      .where(sql`witness_call_id is not null`),
    foreignKey({
      name: "sought_names_conversation",
      columns: [table.projectId, table.conversationId],
      foreignColumns: [conversations.projectId, conversations.id],
    }).onDelete("cascade"),
  ],
);

export type SoughtName = typeof soughtNames.$inferSelect;
