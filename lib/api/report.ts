import type { Database } from "@/db/client";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { listReportedConversations } from "@/lib/report/reported-conversations";
import { readReportedPatterns } from "./patterns";
import { readSummary } from "./summary";

/** What `valueloop report --json` prints. */
export async function readReport(db: Database, project: ProjectScope) {
  return {
    summary: await readSummary(db, project, {}),
    conversations: await listReportedConversations(db, project),
    patterns: await readReportedPatterns(db, project),
  };
}
