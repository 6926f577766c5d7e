import { integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import type { ToolDefinition } from "@/lib/model/catalogue";
import { createdAt, jsonText } from "./columns";
import { projectId } from "./projects";

/** One row for each change to a server's `tools/list`. */
export const catalogues = pgTable(
  "catalogues",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    server: text(),
    version: integer().notNull(),
    contentHash: text().notNull(),
    tools: jsonText<ToolDefinition[]>().notNull(),
    receivedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    unique("catalogue_versions")
      .on(table.projectId, table.server, table.version)
      .nullsNotDistinct(),
  ],
);
