import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type PatternRow, patterns } from "@/db/schema/patterns";
import { databaseTime } from "@/db/sql";
import type { FixCheck, Status } from "@/lib/model/patterns";
import { checkFix, checkRecent } from "./check-fix";
import { changePattern, isPattern } from "./find-pattern";
import { isInFuture, recordStatus } from "./life-cycle";
import { hasRegressed } from "./statistics";
import { describeCheck } from "./wording";

function isDue(everySeconds: number) {
  const { status, checkedAt, mergedInto } = patterns;
  return and(
    sql`${status} in ('fixed', 'verified')`,
    isNull(mergedInto),
    sql`coalesce(${checkedAt} <= now() - make_interval(secs => ${everySeconds}), true)`,
  );
}

const unfixedStatus = ({ ticketedAt }: PatternRow): Status => (ticketedAt ? "ticketed" : "open");

function statusAfter(pattern: PatternRow, check: FixCheck): Status {
  if (check.recent && hasRegressed(check.after, check.recent)) return "regressed";
  if (check.finding === "dropped") return "verified";
  const isUnknown = check.finding === "collecting" || check.finding === "no_baseline";
  return isUnknown ? pattern.status : unfixedStatus(pattern);
}

async function follow(tx: Database, pattern: PatternRow): Promise<void> {
  const { fixedAt, fixCheck: last } = pattern;
  if (!fixedAt || !last || !["fixed", "verified"].includes(pattern.status)) return;
  // Earlier releases took such a time, and no traffic would ever come after it.
  if (isInFuture(fixedAt, await databaseTime(tx))) {
    const values = { status: unfixedStatus(pattern), fixedAt: null, fixCheck: null };
    const note = "The time of its fix lies in the future. Mark it fixed again once it is deployed.";
    return recordStatus(tx, pattern, values, { actor: null, note });
  }

  const fixCheck = await (pattern.status === "fixed" ? checkFix : checkRecent)(
    tx,
    pattern,
    fixedAt,
    last,
  );
  await tx
    .update(patterns)
    .set({ fixCheck, checkedAt: sql`date_trunc('milliseconds', now())` })
    .where(isPattern(pattern.projectId, pattern.id));

  const status = statusAfter(pattern, fixCheck);
  if (status === pattern.status) return;
  await recordStatus(tx, pattern, { status }, { actor: null, note: describeCheck(fixCheck) });
  // One import may hold both the traffic that verifies a fix and its relapse.
  if (status === "verified") await follow(tx, { ...pattern, status, fixCheck });
}

/** Measures the fixes that were last measured so long ago, and verifies, reopens or regresses them. */
export async function followUp(db: Database, projectId: string, everySeconds = 0): Promise<void> {
  const due = await db
    .select({ id: patterns.id })
    .from(patterns)
    .where(and(eq(patterns.projectId, projectId), isDue(everySeconds)));
  for (const { id } of due) await changePattern(db, projectId, id, follow);
}

export async function projectsToFollowUp(db: Database, everySeconds: number): Promise<string[]> {
  const rows = await db
    .selectDistinct({ projectId: patterns.projectId })
    .from(patterns)
    .where(isDue(everySeconds));
  return rows.map((row) => row.projectId);
}
