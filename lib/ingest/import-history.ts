import { desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { imports } from "@/db/schema/calls";

export type ImportRow = typeof imports.$inferSelect;

/** Newest first. */
export function listImports(db: Database, projectId: string, limit: number): Promise<ImportRow[]> {
  return db
    .select()
    .from(imports)
    .where(eq(imports.projectId, projectId))
    .orderBy(desc(imports.startedAt))
    .limit(limit);
}
