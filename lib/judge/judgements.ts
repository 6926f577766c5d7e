import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Database } from "@/db/client";
import { type JudgementRow, judgements } from "@/db/schema/judge";
import type { JudgeSpec, JudgeView } from "@/lib/model/judge";
import { uuidOf } from "@/lib/util/hash";
import type { SubjectRef } from "./load-subject";

/** How long after a worker's death another asks its question. A living one renews the lease. */
export const LEASE_SECONDS = 90;
export const leaseEnd = sql`now() + make_interval(secs => ${LEASE_SECONDS})`;

export type JudgementKey = Pick<JudgementRow, "projectId" | "id">;

/** The version's number is no part of it, so that new rules do not buy the same answers again. */
export function judgementId(
  spec: JudgeSpec,
  { revisionId, inputsHash }: Pick<SubjectRef, "revisionId" | "inputsHash">,
  view: JudgeView = "everything",
): string {
  return uuidOf([spec, revisionId, inputsHash, view]);
}

function isThat({ projectId, id }: JudgementKey) {
  return and(eq(judgements.projectId, projectId), eq(judgements.id, id));
}

export async function loadJudgement(db: Database, key: JudgementKey): Promise<JudgementRow | null> {
  const [row] = await db.select().from(judgements).where(isThat(key));
  return row ?? null;
}

/** Null when it is answered, given up, or being asked by someone else. */
export async function leaseJudgement(
  db: Database,
  key: JudgementKey,
  revisionId: string,
): Promise<JudgementRow | null> {
  const [leased] = await db
    .insert(judgements)
    .values({ ...key, revisionId, leasedUntil: leaseEnd })
    .onConflictDoUpdate({
      target: [judgements.projectId, judgements.id],
      set: { leasedUntil: leaseEnd },
      setWhere: and(
        isNull(judgements.answer),
        isNull(judgements.givenUpAt),
        sql`coalesce(${judgements.leasedUntil} < now(), true)`,
      ),
    })
    .returning();
  return leased ?? null;
}

export async function updateJudgement(
  db: Database,
  key: JudgementKey,
  changes: PgUpdateSetSource<typeof judgements>,
): Promise<void> {
  await db.update(judgements).set(changes).where(isThat(key));
}

/** Lets questions that were given up be asked, and paid for, again. */
export async function reviveJudgements(db: Database, projectId: string, where: SQL): Promise<void> {
  await db
    .update(judgements)
    .set({ givenUpAt: null, setbacks: 0 })
    .where(and(eq(judgements.projectId, projectId), isNotNull(judgements.givenUpAt), where));
}
