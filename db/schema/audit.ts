import { bigserial, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { AuditSubject } from "@/lib/model/audit";
import { createdAt } from "./columns";

/** Only an erasure or a mask changes a row. It has no foreign keys, so that it outlasts what it speaks of. */
export const auditEvents = pgTable(
  "audit_events",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    /** Null for a change to the whole installation, such as a role. */
    projectId: uuid(),
    /** An email address, or null for the command line. */
    actor: text(),
    subject: text().$type<AuditSubject>().notNull(),
    summary: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.projectId, table.id)],
);

export type AuditEvent = typeof auditEvents.$inferSelect;
