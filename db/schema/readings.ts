import { sql } from "drizzle-orm";
import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Gave, ReplyMeaning } from "@/lib/model/reading";
import { createdAt } from "./columns";
import { projectId } from "./projects";

/** What each settled call gave. It holds no text of the call. */
export const readings = pgTable(
  "readings",
  {
    projectId: uuid().notNull(),
    callId: text().notNull(),
    gave: text().$type<Gave>().notNull(),
    replyKey: text(),
    /** A hash, for counting the different arguments that got one reply. Null along with `replyKey`. */
    argumentsKey: text(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.callId] }),
    index("readings_by_reply")
      .on(table.projectId, table.replyKey)
      .where(sql`reply_key is not null`),
  ],
);

/** What a stock reply means. Its words stay in the calls that gave it. */
export const replyMeanings = pgTable(
  "reply_meanings",
  {
    projectId: projectId(),
    replyKey: text().notNull(),
    server: text(),
    tool: text().notNull(),
    meaning: text().$type<ReplyMeaning>().notNull(),
    saidBy: text().notNull(),
    savedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.replyKey] })],
);
