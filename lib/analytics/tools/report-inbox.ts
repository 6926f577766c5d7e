import { and, count, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { callPayloads, calls } from "@/db/schema/calls";
import { conversations } from "@/db/schema/conversations";
import { problemReports } from "@/db/schema/signals";
import { matching, type ProjectScope } from "@/lib/analytics/filter-sql";
import type { Filters } from "@/lib/analytics/filters";
import type { ReportCategory, ReportStatus } from "@/lib/model/signals";
import { readReport } from "@/lib/signals/reports/read-report";

export const REPORTS_A_PAGE = 25;

export interface InboxView {
  status: ReportStatus;
  category?: ReportCategory;
  /** The tool that the reports are about. */
  about?: string;
  page: number;
}

const { projectId, callId, category, tool, status, note, changedBy } = problemReports;
const itsCall = and(eq(calls.projectId, projectId), eq(calls.id, callId));
const itsConversation = and(
  eq(conversations.projectId, projectId),
  eq(conversations.id, calls.conversationId),
);

export function countReports(db: Database, project: ProjectScope, filters: Filters) {
  return db
    .select({ status, category, tool, count: count() })
    .from(problemReports)
    .innerJoin(calls, itsCall)
    .innerJoin(conversations, itsConversation)
    .where(matching(project, filters))
    .groupBy(status, category, tool)
    .orderBy(desc(count()), category, tool);
}
export type ReportCount = Awaited<ReturnType<typeof countReports>>[number];

/** Newest first. */
export async function listReports(
  db: Database,
  project: ProjectScope,
  filters: Filters,
  view: InboxView,
) {
  const { conversationId, customer, client, timestamp, server } = calls;
  const rows = await db
    .select({
      id: callId,
      status,
      note,
      changedBy,
      conversationId,
      customer,
      client,
      timestamp,
      server,
      arguments: callPayloads.arguments,
    })
    .from(problemReports)
    .innerJoin(calls, itsCall)
    .innerJoin(conversations, itsConversation)
    .innerJoin(
      callPayloads,
      and(eq(callPayloads.projectId, projectId), eq(callPayloads.callId, callId)),
    )
    .where(
      and(
        matching(project, filters),
        eq(status, view.status),
        view.category && eq(category, view.category),
        view.about ? eq(tool, view.about) : undefined,
      ),
    )
    .orderBy(desc(timestamp), callId)
    .offset((view.page - 1) * REPORTS_A_PAGE)
    .limit(REPORTS_A_PAGE);
  return rows.map((row) => ({ ...row, ...readReport(row) }));
}
export type ListedReport = Awaited<ReturnType<typeof listReports>>[number];
