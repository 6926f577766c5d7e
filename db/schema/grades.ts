import {
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  serial,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { Evidence, GraderName } from "@/lib/model/grade";
import type { JudgeFindings, JudgeSpec } from "@/lib/model/judge";
import type { Result } from "@/lib/model/results";
import { createdAt, jsonText } from "./columns";
import { projectId } from "./projects";

/** Immutable. Every grade names one. */
export const graderVersions = pgTable(
  "grader_versions",
  {
    projectId: projectId(),
    number: integer().notNull(),
    rulesVersion: integer().notNull(),
    /** Null for the rules alone. */
    judge: jsonText<JudgeSpec>(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.number] })],
);

export type GraderVersion = typeof graderVersions.$inferSelect;

/** The latest names the live version. One that was never promoted is a candidate. */
export const promotions = pgTable(
  "promotions",
  {
    projectId: projectId(),
    id: serial().notNull(),
    graderVersion: integer().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.id] })],
);

/** Immutable. A null result is an abstention. */
export const grades = pgTable(
  "grades",
  {
    projectId: uuid().notNull(),
    /** A hash of the revision, the version, the grader and the inputs. */
    id: uuid().notNull(),
    revisionId: text().notNull(),
    graderVersion: integer().notNull(),
    gradedBy: text().$type<GraderName>().notNull(),
    catalogueIds: uuid().array().notNull(),
    witnessCallIds: text().array().notNull(),
    /** Of the two columns above, and its stock replies' meanings. A change grades the revision anew. */
    inputsHash: text().notNull(),
    result: text().$type<Result>(),
    rule: text(),
    reason: text().notNull(),
    evidence: jsonText<Evidence[]>().notNull(),
    infra: boolean().notNull().default(false),
    /** Null for a grade by the rules. */
    findings: jsonText<JudgeFindings>(),
    /** The chance that the conversation had of being sampled for this grade. */
    probability: doublePrecision().notNull().default(1),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    index("grades_by_revision").on(table.projectId, table.revisionId),
  ],
);

export type GradeRow = typeof grades.$inferSelect;

/** How far a version of the rules has come through what earlier ones graded, in the order of ids. */
export const regrades = pgTable(
  "regrades",
  {
    projectId: projectId(),
    rulesVersion: integer().notNull(),
    after: uuid(),
    isDone: boolean().notNull(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.rulesVersion] })],
);
