import {
  bigint,
  boolean,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { DateOrder, FieldMapping } from "@/lib/model/intake";
import type { JsonObject } from "@/lib/model/json";
import { createdAt, jsonText } from "./columns";
import { projectId } from "./projects";

/** A project without a row has `DEFAULT_INTAKE`. */
export const intakeSettings = pgTable("intake_settings", {
  projectId: projectId().primaryKey(),
  mapping: jsonText<FieldMapping>().notNull(),
  dateOrder: text().$type<DateOrder>(),
  maskPersonal: boolean().notNull(),
  dropAsk: boolean().notNull(),
  shapeOnly: boolean().notNull(),
  retentionDays: integer(),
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
    version: text().notNull(),
    customer: text(),
    user: text("user_name"),
    /** What it says of a call, masked. */
    record: jsonText<JsonObject>().notNull(),
    importId: uuid(),
    receivedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.traceId, table.spanId] }),
    index("spans_by_arrival").on(table.projectId, table.receivedAt),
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
