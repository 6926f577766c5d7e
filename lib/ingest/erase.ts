import { createHash } from "node:crypto";
import { and, type Column, eq, notExists, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { deleteOutdatedCounts } from "@/db/daily-counts";
import { lockProject } from "@/db/locks";
import { calls, imports } from "@/db/schema/calls";
import { conversations, revisions } from "@/db/schema/conversations";
import { evalCases } from "@/db/schema/evals";
import { graderVersions, grades } from "@/db/schema/grades";
import { judgements, rubricExamples } from "@/db/schema/judge";
import { labels, roundItems } from "@/db/schema/labels";
import { emitterTallies, sharedCalls, spans } from "@/db/schema/sources";
import { classifications, intents, taxonomies, userPersonas } from "@/db/schema/taxonomy";
import { deleteAnyOf, isAnyOf } from "@/db/sql";
import { audit } from "@/lib/access/audit";
import { UserError } from "@/lib/model/errors";
import { plural, storableText } from "@/lib/model/text";
import { loadIntake } from "./intake";
import { takeBackChoices } from "./read-settings";
import { removeCalls } from "./remove-calls";
import { reopenConversations } from "./reopen";
import { handOverSharedCalls } from "./shared-calls";
import { forgetTraces } from "./span-store";

const BATCH_CALLS = 2_000;

const isGone = (projectId: string, callIds: Column) => sql`exists (
  select from unnest(${callIds}) as listed (id)
  where not exists (select from ${calls} where ${calls.projectId} = ${projectId} and ${calls.id} = listed.id)
)`;

/** The one change that a grader version ever takes. Without its calls, the example is not shown anyway. */
async function blankExampleNotes(tx: Database, projectId: string, erased: ReadonlySet<string>) {
  const inProject = eq(graderVersions.projectId, projectId);
  for (const { number, judge } of await tx.select().from(graderVersions).where(inProject)) {
    if (!judge?.examples.some(({ revisionId }) => erased.has(revisionId))) continue;
    const examples = judge.examples.map((example) =>
      erased.has(example.revisionId) ? { ...example, note: "" } : example,
    );
    await tx
      .update(graderVersions)
      .set({ judge: { ...judge, examples } })
      .where(and(inProject, eq(graderVersions.number, number)));
  }
}

/** Grades, the judge's answers and labels may quote a call, so they go with any revision that held it. */
async function deleteWhatQuotedThem(tx: Database, projectId: string): Promise<void> {
  await lockProject(tx, projectId);
  const broken = await tx
    .delete(revisions)
    .where(and(eq(revisions.projectId, projectId), isGone(projectId, revisions.callIds)))
    .returning({ id: revisions.id });
  const revisionIds = broken.map(({ id }) => id);
  for (const table of [grades, judgements, labels, roundItems, rubricExamples]) {
    await deleteAnyOf(tx, projectId, table, table.revisionId, revisionIds);
  }
  await blankExampleNotes(tx, projectId, new Set(revisionIds));

  const witnessed = await tx
    .delete(grades)
    .where(
      and(
        eq(grades.projectId, projectId),
        sql`${grades.witnessCallIds} <> '{}'`,
        isGone(projectId, grades.witnessCallIds),
      ),
    )
    .returning({ revisionId: grades.revisionId });
  const toRegrade = witnessed.map(({ revisionId }) => revisionId);
  await deleteAnyOf(tx, projectId, judgements, judgements.revisionId, toRegrade);
  await reopenConversations(tx, projectId, isAnyOf(conversations.revisionId, toRegrade));

  const isInUse = tx
    .select({ key: classifications.userKey })
    .from(classifications)
    .where(
      and(
        eq(classifications.projectId, projectId),
        eq(classifications.userKey, userPersonas.userKey),
      ),
    );
  await tx
    .delete(userPersonas)
    .where(and(eq(userPersonas.projectId, projectId), notExists(isInUse)));
}

/** An import's doubts quote the statuses of the calls that it held. */
async function forgetDoubts(db: Database, projectId: string, callIds: readonly string[]) {
  await db.execute(sql`
    update ${imports} set doubts = null
    where project_id = ${projectId} and doubts is not null and id in (
      select import_id from ${calls}
      where project_id = ${projectId} and ${isAnyOf(calls.id, callIds)}
      union
      select import_id from ${sharedCalls}
      where project_id = ${projectId} and ${isAnyOf(sharedCalls.callId, callIds)}
    )
  `);
}

/** In batches, so that grading is not held up. If it is interrupted, doing it again finishes it. */
async function eraseCalls(
  db: Database,
  projectId: string,
  where: SQL | undefined,
): Promise<number> {
  let erased = 0;
  for (;;) {
    const batch = await db
      .select({ id: calls.id })
      .from(calls)
      .where(and(eq(calls.projectId, projectId), where))
      .limit(BATCH_CALLS);
    if (batch.length === 0) break;
    const ids = batch.map(({ id }) => id);
    await forgetDoubts(db, projectId, ids);
    erased += await db.transaction((tx) => removeCalls(tx, projectId, ids));
  }
  await db.transaction((tx) => deleteWhatQuotedThem(tx, projectId));
  await db.transaction((tx) => deleteOutdatedCounts(tx, projectId));
  return erased;
}

/** A customer, a user of any customer, or one customer's user. */
export interface Subject {
  customer?: string;
  user?: string;
}

/** Returns how many calls were erased. */
export async function eraseSubject(
  db: Database,
  projectId: string,
  { customer, user }: Subject,
): Promise<number> {
  if (!customer && !user) throw new UserError("invalid_input", "Name a customer, a user, or both.");
  const isTheirs = (table: typeof calls | typeof spans) =>
    and(
      customer ? eq(table.customer, storableText(customer)) : undefined,
      user ? eq(table.user, storableText(user)) : undefined,
    );

  await forgetTraces(db, projectId, isTheirs(spans));
  if (customer && !user)
    await deleteAnyOf(db, projectId, evalCases, evalCases.customer, [storableText(customer)]);
  return eraseCalls(db, projectId, isTheirs(calls));
}

/** For the audit log, which must not keep the name. Whoever knows it can check the fingerprint. */
export function describeErasure({ customer, user }: Subject, count: number): string {
  const fingerprint = createHash("sha256")
    .update(user || customer || "")
    .digest("hex")
    .slice(0, 8);
  return `Erased ${plural(count, "call")} of a ${user ? "user" : "customer"} whose name's SHA-256 begins with ${fingerprint}`;
}

/** An intent that a person made or edited stays. Any other grows again if conversations call for it. */
async function deleteEmptyIntents(tx: Database, projectId: string): Promise<void> {
  // As for whoever classifies, so that none is given out while it goes.
  await tx.select().from(taxonomies).where(eq(taxonomies.projectId, projectId)).for("update");
  const itsConversations = tx
    .select({ id: conversations.id })
    .from(conversations)
    .where(and(eq(conversations.projectId, projectId), eq(conversations.intentId, intents.id)));
  const neverRenamed = sql`cardinality(${intents.keys}) <= 1`;
  await tx
    .delete(intents)
    .where(
      and(
        eq(intents.projectId, projectId),
        eq(intents.curated, false),
        neverRenamed,
        notExists(itsConversations),
      ),
    );
}

/** Removes the calls that only this import holds, and what it chose. Returns how many calls. */
export async function undoImport(
  db: Database,
  projectId: string,
  importId: string,
): Promise<number> {
  const isIt = and(
    eq(imports.projectId, projectId),
    z.guid().safeParse(importId).success ? eq(imports.id, importId) : sql`false`,
  );
  if ((await db.$count(imports, isIt)) === 0)
    throw new UserError("not_found", "This project has no such import.");

  await forgetTraces(db, projectId, eq(spans.importId, importId));
  await handOverSharedCalls(db, projectId, importId);
  const removed = await eraseCalls(db, projectId, eq(calls.importId, importId));
  await db.transaction((tx) => deleteEmptyIntents(tx, projectId));
  const anyCall = db.select({ id: calls.id }).from(calls).where(eq(calls.projectId, projectId));
  await db
    .delete(emitterTallies)
    .where(and(eq(emitterTallies.projectId, projectId), notExists(anyCall)));
  await takeBackChoices(db, projectId, importId);
  await db.update(imports).set({ undoneAt: sql`now()` }).where(isIt);
  return removed;
}

/** By arrival, so that an import of old traces is not gone by the morning. */
function isExpired(projectId: string, days: number): SQL | undefined {
  // By whole days, so that it runs once a day.
  const cutOff = sql`date_trunc('day', now()) - make_interval(days => ${days})`;
  return and(
    eq(calls.projectId, projectId),
    sql`${calls.conversationId} in (
      select id from ${conversations}
      where project_id = ${projectId} and started_at < ${cutOff} and last_received_at < ${cutOff}
    )`,
  );
}

/** Erases whole conversations that are past the project's retention. Returns how many calls. */
export async function applyRetention(db: Database, projectId: string): Promise<number> {
  const { retentionDays } = await loadIntake(db, projectId);
  if (retentionDays === null) return 0;
  const expired = isExpired(projectId, retentionDays);
  const [any] = await db.select({ id: calls.id }).from(calls).where(expired).limit(1);
  if (!any) return 0;

  const erased = await eraseCalls(db, projectId, expired);
  const summary = `Erased ${plural(erased, "call")} after ${plural(retentionDays, "day")}`;
  await audit(db, { projectId, actor: null }, "erasure", summary);
  return erased;
}
