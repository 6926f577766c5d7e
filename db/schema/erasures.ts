import { pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { projectId } from "./projects";

/** Written as calls are erased, and removed once all that was made of them has gone too. */
export const unfinishedErasures = pgTable(
  "unfinished_erasures",
  { projectId: projectId(), id: uuid().notNull().defaultRandom() },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);
