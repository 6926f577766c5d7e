import { and, desc, eq, isNull, lt, or } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type AuditEvent, auditEvents } from "@/db/schema/audit";
import type { AuditSubject } from "@/lib/model/audit";
import { storableText } from "@/lib/util/text";

export interface Doer {
  /** Null for a change to the whole installation, such as a role. */
  projectId: string | null;
  /** An email address, or null for the command line and the worker. */
  actor: string | null;
}

export async function audit(
  db: Database,
  doer: Doer,
  subject: AuditSubject,
  summary: string,
): Promise<void> {
  await db.insert(auditEvents).values({ ...doer, subject, summary: storableText(summary) });
}

/** The project's events and the installation's, newest first. */
export function listAuditEvents(
  db: Database,
  projectId: string,
  limit: number,
  before?: number,
): Promise<AuditEvent[]> {
  const isRelevant = or(eq(auditEvents.projectId, projectId), isNull(auditEvents.projectId));
  return db
    .select()
    .from(auditEvents)
    .where(and(isRelevant, before ? lt(auditEvents.id, before) : undefined))
    .orderBy(desc(auditEvents.id))
    .limit(limit);
}
