import { bigint, pgTable, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns";
import { projectId } from "./projects";

/** A heartbeat for each running worker, so that the screens can say when grading has stopped. */
export const workers = pgTable("workers", {
  id: uuid().primaryKey(),
  seenAt: instant().notNull(),
});

/** Rises at each write that moves calls between a project's conversations. See `db/turns.ts`. */
export const stitchingTurns = pgTable("stitching_turns", {
  projectId: projectId().primaryKey(),
  turn: bigint({ mode: "number" }).notNull(),
});
