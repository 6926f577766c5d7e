import { eq, max, min } from "drizzle-orm";
import type { Database } from "@/db/client";
import { conversations } from "@/db/schema/conversations";
import type { Period } from "@/lib/util/days";
import { dayOf } from "./day-sql";
import type { ProjectScope } from "./filter-sql";

/** The first and last day on which a conversation started. Null for a project without calls. */
export async function loadDataSpan(db: Database, project: ProjectScope): Promise<Period | null> {
  const [span] = await db
    .select({
      from: dayOf(min(conversations.startedAt), project),
      to: dayOf(max(conversations.startedAt), project),
    })
    .from(conversations)
    .where(eq(conversations.projectId, project.id));
  return span?.from ? span : null;
}
