import { sql } from "drizzle-orm";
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
import type { DateOrder, FieldMapping, ReadSettings } from "@/lib/model/intake";
import type { JsonObject } from "@/lib/util/json";
import { createdAt, instant, jsonText } from "./columns";
import { projectId } from "./projects";

/** A project without a row has `DEFAULT_INTAKE`. */
export const intakeSettings = pgTable("intake_settings", {
  projectId: projectId().primaryKey(),
  mapping: jsonText<FieldMapping>().notNull(),
  statusWords: jsonText<ReadSettings["statusWords"]>().notNull().default(sql`'{}'`),
  dateOrder: text().$type<DateOrder>(),
  fileTimeZone: text(),
  maskPersonal: boolean().notNull(),
  neverStored: jsonText<string[]>().notNull().default(sql`'[]'`),
  dropAsk: boolean().notNull(),
  shapeOnly: boolean().notNull(),
  retentionDays: integer(),
});

/** How far today's masks have come through what a project has stored. */
export const remasks = pgTable("remasks", {
  projectId: projectId().primaryKey(),
  /** Otherwise nothing stored changes, and calls only get the keys by which repeats find them. */
  rewrites: boolean().notNull().default(true),
  step: integer().notNull().default(0),
  /** The key of the last row that this step has done. */
  after: jsonText<string[]>(),
  changedCalls: integer().notNull().default(0),
  finishedAt: instant(),
});

/** Leads from a record to its call, where the call's id does not: under another mapping, say. */
export const recordKeys = pgTable(
  "record_keys",
  {
    projectId: uuid().notNull(),
    key: text().notNull(),
    callId: text().notNull(),
    /** Of the call as this record was last read. */
    contentHash: text().notNull(),
    /** No record has brought it: it is the id that the call would get under later masks. */
    isOfMasks: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.key] }),
    index("record_keys_by_call").on(table.projectId, table.callId),
  ],
);

/** Calls that an import held, and another had added. They stay when that other one is undone. */
export const sharedCalls = pgTable(
  "shared_calls",
  { projectId: uuid().notNull(), callId: text().notNull(), importId: uuid().notNull() },
  (table) => [
    primaryKey({ columns: [table.projectId, table.callId, table.importId] }),
    index("shared_calls_by_import").on(table.projectId, table.importId),
  ],
);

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
