import { desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { graderVersions } from "@/db/schema/grades";
import { RULES_VERSION } from "./rules/apply-rules";

/** The version that new grades name. New rules start a new one. The caller holds the project's lock. */
export async function currentGraderVersion(tx: Database, projectId: string): Promise<number> {
  const [latest] = await tx
    .select()
    .from(graderVersions)
    .where(eq(graderVersions.projectId, projectId))
    .orderBy(desc(graderVersions.number))
    .limit(1);
  if (latest?.rulesVersion === RULES_VERSION) return latest.number;

  const number = (latest?.number ?? 0) + 1;
  await tx.insert(graderVersions).values({ projectId, number, rulesVersion: RULES_VERSION });
  return number;
}
