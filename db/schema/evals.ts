import {
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { ToolDefinition } from "@/lib/model/catalogue";
import type {
  Attempt,
  CaseKind,
  CaseStatus,
  Expectation,
  PlannedCall,
  RunMode,
} from "@/lib/model/evals";
import type { Result } from "@/lib/model/results";
import { createdAt, instant, jsonText } from "./columns";
import { projectId } from "./projects";

/** A confirmed failure points to its calls and copies none, so it goes when its revision does. */
export const evalCases = pgTable(
  "eval_cases",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    kind: text().$type<CaseKind>().notNull(),
    server: text(),
    customer: text(),
    /** Names the pattern through its variant, which merges and splits carry along. */
    variantId: uuid(),

    revisionId: text(),
    /** The call that went wrong, and those that hold the asks up to it. */
    callId: text(),
    askCallIds: text().array(),
    result: text().$type<Result>(),

    /** What a person wrote, for a known answer or a probe. */
    ask: text(),
    calls: jsonText<PlannedCall[]>(),
    /** The call that they began from. The case holds its text, and is erased with it. */
    sourceCallId: text(),

    expectation: jsonText<Expectation>().notNull(),
    /** Who confirmed the failure, or verified the answer. */
    author: text().notNull(),
    createdAt: createdAt(),
    /** A retired case is left out of new runs, and stays in old ones. */
    retiredAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("eval_cases_by_revision").on(table.projectId, table.revisionId),
  ],
);

export type EvalCaseRow = typeof evalCases.$inferSelect;

/** Written before the first case is tried. Only `finishedAt` is ever set afterwards. */
export const evalRuns = pgTable(
  "eval_runs",
  {
    projectId: projectId(),
    id: uuid().notNull().defaultRandom(),
    number: integer().notNull(),
    /** Such as a branch or a commit. */
    label: text(),
    prediction: text(),
    mode: text().$type<RunMode>().notNull(),
    model: text(),
    repeats: integer().notNull(),
    /** How many of a case's tries must pass. */
    required: integer().notNull(),
    serverName: text().notNull(),
    serverVersion: text().notNull(),
    tools: jsonText<ToolDefinition[]>().notNull(),
    startedAt: createdAt(),
    finishedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    unique("eval_run_numbers").on(table.projectId, table.number),
  ],
);

export type EvalRunRow = typeof evalRuns.$inferSelect;

/** A case in a run. Of a case only the expectation can be edited, so only that is copied. */
export const evalResults = pgTable(
  "eval_results",
  {
    projectId: uuid().notNull(),
    runId: uuid().notNull(),
    caseId: uuid().notNull(),
    expectation: jsonText<Expectation>().notNull(),
    /** Null until the case has been tried, and never changed after. */
    status: text().$type<CaseStatus>(),
    reason: text(),
    passes: integer().notNull().default(0),
    /** Tries that passed or failed. */
    tries: integer().notNull().default(0),
    attempts: jsonText<Attempt[]>(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.runId, table.caseId] }),
    index("eval_results_by_case").on(table.projectId, table.caseId),
    foreignKey({
      name: "eval_results_run",
      columns: [table.projectId, table.runId],
      foreignColumns: [evalRuns.projectId, evalRuns.id],
    }).onDelete("cascade"),
    foreignKey({
      name: "eval_results_case",
      columns: [table.projectId, table.caseId],
      foreignColumns: [evalCases.projectId, evalCases.id],
    }).onDelete("cascade"),
  ],
);

export type EvalResultRow = typeof evalResults.$inferSelect;
