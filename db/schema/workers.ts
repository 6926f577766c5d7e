import { pgTable, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** A heartbeat for each running worker, so that the screens can say when grading has stopped. */
export const workers = pgTable("workers", {
  id: uuid().primaryKey(),
  seenAt: instant().notNull(),
});
