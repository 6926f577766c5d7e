import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { imports } from "@/db/schema/calls";
import { storableText } from "@/lib/util/text";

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

/** Those that the last import of this file met, which may lie beyond what a preview reads. */
export async function lastUnknownStatuses(
  db: Database,
  projectId: string,
  fileName: string,
): Promise<string[]> {
  const [last] = await db
    .select({ doubts: imports.doubts })
    .from(imports)
    .where(and(eq(imports.projectId, projectId), eq(imports.fileName, storableText(fileName))))
    .orderBy(desc(imports.startedAt))
    .limit(1);
  return last?.doubts?.unknownStatuses ?? [];
}
