import { bigint, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { FieldMapping } from "@/lib/model/imports";
import type { JsonObject } from "@/lib/model/json";
import { createdAt, jsonText } from "./columns";
import { projectId } from "./projects";

export const fieldMappings = pgTable("field_mappings", {
  projectId: projectId().primaryKey(),
  mapping: jsonText<FieldMapping>().notNull(),
});

/** Spans wait here for a day, since the others of their call may come in any later batch. */
export const spans = pgTable(
  "spans",
  {
    projectId: projectId(),
    traceId: text().notNull(),
    spanId: text().notNull(),
    parentId: text(),
    /** Null for a span that is no tool call. */
    tool: text(),
    version: bigint({ mode: "bigint" }).notNull(),
    /** What it says of a call, masked. */
    record: jsonText<JsonObject>().notNull(),
    importId: uuid(),
    receivedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.traceId, table.spanId] }),
    index("spans_by_arrival").on(table.receivedAt),
  ],
);

/** How many spans each instrumentation has sent, and what they lacked. */
export const emitterTallies = pgTable(
  "emitter_tallies",
  {
    projectId: projectId(),
    emitter: text().notNull(),
    toolSpans: bigint({ mode: "number" }).notNull(),
    withoutArguments: bigint({ mode: "number" }).notNull(),
    withoutOutput: bigint({ mode: "number" }).notNull(),
    ignored: bigint({ mode: "number" }).notNull(),
    lastSeenAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.emitter] })],
);
