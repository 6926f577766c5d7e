import type { Database } from "@/db/client";
import { CONVERSATION_COUNTS } from "@/lib/analytics/daily/conversation-counts";
import { recount } from "@/lib/analytics/daily/recount";
import { RECOVERY_COUNTS, SIGNAL_COUNTS, TOOL_COUNTS } from "@/lib/analytics/daily/tool-counts";
import type { ProjectScope } from "@/lib/analytics/filter-sql";
import { PATTERN_COUNTS } from "./pattern-counts";

const COUNTS = [CONVERSATION_COUNTS, TOOL_COUNTS, SIGNAL_COUNTS, RECOVERY_COUNTS, PATTERN_COUNTS];

/** Brings every daily count up to date. They go together, since one mark stands for them all. */
export function recountDays(
  db: Database,
  project: ProjectScope,
  shouldStop?: () => boolean,
): Promise<void> {
  return recount(db, project, COUNTS, shouldStop);
}
