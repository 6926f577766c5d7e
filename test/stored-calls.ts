import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { selectCalls } from "@/lib/calls/select-calls";

/** Every call of the project, in order. */
export function storedCalls(db: Database, projectId: string) {
  return selectCalls(db, projectId, sql`true`);
}
