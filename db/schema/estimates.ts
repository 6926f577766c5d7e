import { index, pgTable, uuid } from "drizzle-orm/pg-core";
import type { Fit, Weights } from "@/lib/model/estimate";
import { instant, jsonText } from "./columns";
import { projectId } from "./projects";

/** What a project's estimate has learned. Without a row it goes by the starting weights. */
export const estimates = pgTable("estimates", {
  projectId: projectId().primaryKey(),
  weights: jsonText<Weights>().notNull(),
  fit: jsonText<Fit>().notNull(),
  /** The first conversation, by id, that has yet to get its chance from these weights. */
  applyFrom: uuid(),
  /** New weights go through all history, so a large project is fitted less often. */
  restUntil: instant().notNull(),
});

/** Each says that a label or a judge's verdict has come or gone since the last fit. */
export const dueFits = pgTable("due_fits", { projectId: uuid().notNull() }, (table) => [
  index("due_fits_by_project").on(table.projectId),
]);
