import type { Database } from "@/db/client";
import type { ProjectScope } from "@/lib/filters/filter-sql";
import { listPatternsInFull } from "@/lib/fixes/list-patterns";
import { listReportedConversations } from "@/lib/report/reported-conversations";
import { toReportedPattern } from "./patterns";
import { readSummary } from "./summary";

/** What `valueloop report --json` prints. */
export async function readReport(db: Database, project: ProjectScope) {
  const { rows: patterns } = await listPatternsInFull(db, project);
  const patternIds = patterns.map(({ id }) => id);
  return {
    summary: await readSummary(db, project, {}),
    conversations: await listReportedConversations(db, project, patternIds),
    patterns: patterns.map(toReportedPattern),
  };
}
