import { and, eq, isNotNull, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { projects } from "@/db/schema/projects";

/** Ids of a project's conversations that have settled at least once. */
export function settledIds(db: Database, projectId: string | typeof projects.id, where?: SQL) {
  return db
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), isNotNull(conversations.revisionId), where));
}
