import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import type { Label } from "@/db/schema/labels";
import { labels } from "@/db/schema/labels";
import { isAnyOf } from "@/db/sql";
import { groupBy } from "@/lib/util/collections";

/** By revision, oldest first: of those named, or of all that have any. */
export async function loadLabelsOf(
  db: Database,
  projectId: string,
  revisionIds?: readonly string[],
): Promise<Map<string, Label[]>> {
  const rows = await db
    .select()
    .from(labels)
    .where(
      and(eq(labels.projectId, projectId), revisionIds && isAnyOf(labels.revisionId, revisionIds)),
    )
    .orderBy(labels.createdAt, labels.author);
  return groupBy(rows, ({ revisionId }) => revisionId);
}
