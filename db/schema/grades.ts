import { boolean, integer, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Evidence, Grader } from "@/lib/model/grade";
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
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.projectId, table.number] })],
);

/** Immutable. A null result is an abstention. */
export const grades = pgTable(
  "grades",
  {
    projectId: uuid().notNull(),
    id: uuid().notNull(),
    revisionId: text().notNull(),
    graderVersion: integer().notNull(),
    gradedBy: text().$type<Grader>().notNull(),
    catalogueIds: uuid().array().notNull(),
    witnessCallIds: text().array().notNull(),
    /** Of the two columns above: the same revision is graded anew when they change. */
    inputsHash: text().notNull(),
    result: text().$type<Result>(),
    rule: text(),
    reason: text().notNull(),
    evidence: jsonText<Evidence[]>().notNull(),
    infra: boolean().notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.projectId, table.id] }),
    unique("one_grade_per_input").on(
      table.projectId,
      table.revisionId,
      table.graderVersion,
      table.gradedBy,
      table.inputsHash,
    ),
  ],
);

export type GradeRow = typeof grades.$inferSelect;
