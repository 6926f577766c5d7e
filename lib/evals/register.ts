import { and, desc, eq, isNull, max, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { lockProject } from "@/db/locks";
import { evalResults, evalRuns } from "@/db/schema/evals";
import { inChunks } from "@/db/sql";
import { isUuid } from "@/lib/access/input";
import { loadIntake } from "@/lib/ingest/intake";
import { Masker } from "@/lib/privacy/masker";
import { ATTEMPT_QUOTES, maskQuotes } from "@/lib/privacy/quotes";
import { loadMaskSettings } from "@/lib/privacy/settings";
import { UserError } from "@/lib/util/errors";
import { listCases } from "./list-cases";
import type { CaseResult, RunPlan, StartedRun } from "./run-schemas";

/** Where runs are kept: this database, or a dashboard elsewhere. */
export interface Register {
  startRun(plan: RunPlan): Promise<StartedRun>;
  finishRun(id: string, results: CaseResult[]): Promise<unknown>;
}

/** Freezes the run's cases, catalogue and prediction before anything is tried. */
export function startRun(db: Database, projectId: string, plan: RunPlan): Promise<StartedRun> {
  const { server, cases: ids, ...settings } = plan;
  return db.transaction(async (tx) => {
    await lockProject(tx, projectId);
    const cases = await listCases(tx, projectId, { ids, withRetired: true });
    if (cases.length < new Set(ids).size) {
      throw new UserError("not_found", "The run names a case that this project does not have.");
    }
    const [latest] = await tx
      .select({ number: max(evalRuns.number) })
      .from(evalRuns)
      .where(eq(evalRuns.projectId, projectId));
    const run = { id: crypto.randomUUID(), number: (latest?.number ?? 0) + 1 };
    const about = { serverName: server.name, serverVersion: server.version, tools: server.tools };
    await tx.insert(evalRuns).values({ ...run, ...settings, ...about, projectId });
    await inChunks(
      cases.map(({ id, expectation }) => ({ projectId, runId: run.id, caseId: id, expectation })),
      (chunk) => tx.insert(evalResults).values(chunk),
    );
    return run;
  });
}

/** A run takes its results once. */
export function finishRun(
  db: Database,
  projectId: string,
  id: string,
  results: readonly CaseResult[],
): Promise<StartedRun> {
  const isThatRun = isUuid(id) ? eq(evalRuns.id, id) : sql`false`;
  return db.transaction(async (tx) => {
    const [run] = await tx
      .update(evalRuns)
      .set({ finishedAt: sql`now()` })
      .where(and(eq(evalRuns.projectId, projectId), isThatRun, isNull(evalRuns.finishedAt)))
      .returning({ id: evalRuns.id, number: evalRuns.number });
    if (!run)
      throw new UserError("conflict", "There is no such run that still awaits its results.");
    const inRun = and(eq(evalResults.projectId, projectId), eq(evalResults.runId, id));
    // What a server answered in a run is as private as its traffic.
    const masker = new Masker(await loadMaskSettings(tx, await loadIntake(tx, projectId)));
    for (const { case: caseId, ...result } of results) {
      await tx
        .update(evalResults)
        .set(
          maskQuotes(
            result,
            ATTEMPT_QUOTES,
            (text) => masker.text(text),
            (key) => masker.key(key),
          ),
        )
        .where(and(inRun, eq(evalResults.caseId, caseId)));
    }
    return run;
  });
}

export function registerIn(db: Database, projectId: string): Register {
  return {
    startRun: (plan) => startRun(db, projectId, plan),
    finishRun: (id, results) => finishRun(db, projectId, id, results),
  };
}

/** Newest first, without their catalogues. */
export function listRuns(db: Database, projectId: string, limit = 50) {
  const { id, number, label, mode, model, serverName, serverVersion, startedAt, finishedAt } =
    evalRuns;
  const countOf = (status: string) =>
    sql<number>`(count(*) filter (where ${evalResults.status} = ${status}))::int`;
  return db
    .select({
      ...{ id, number, label, mode, model, serverName, serverVersion, startedAt, finishedAt },
      passed: countOf("passed"),
      failed: countOf("failed"),
      cases: sql<number>`count(${evalResults.caseId})::int`,
    })
    .from(evalRuns)
    .leftJoin(evalResults, and(eq(evalResults.projectId, projectId), eq(evalResults.runId, id)))
    .where(eq(evalRuns.projectId, projectId))
    .groupBy(evalRuns.projectId, id)
    .orderBy(desc(number))
    .limit(limit);
}
export type RunSummary = Awaited<ReturnType<typeof listRuns>>[number];
