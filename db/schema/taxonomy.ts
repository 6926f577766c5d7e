import { integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "./columns";
import { projectId } from "./projects";

/** The second level of the taxonomy. An outcome is the name that some intents share. */
export const intents = pgTable(
  "intents",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    outcome: text().notNull(),
    name: text().notNull(),
    position: integer().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);
