import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "./columns";
import { projectId } from "./projects";

export const STITCH_KINDS = ["split", "merge"] as const;

/** A member's split or merge. It names calls, because conversations are made anew by every pass. */
export const stitches = pgTable(
  "stitches",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    kind: text({ enum: STITCH_KINDS }).notNull(),
    /** The two parts that are kept apart, or together. */
    firstCallIds: text().array().notNull(),
    secondCallIds: text().array().notNull(),
    author: text().notNull(),
    /** Where two name the same call, the later one holds. */
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);

export type Stitch = typeof stitches.$inferSelect;
